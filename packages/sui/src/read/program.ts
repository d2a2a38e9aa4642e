import { z } from 'zod';
import { address, identifier, integer, listOf, moveType, variant } from './fields.ts';

const index = z.int().nonnegative();

const argumentSchema = z.object({
  /** `GAS`, `INPUT` or `RESULT`. */
  kind: variant,
  input: index.optional(),
  result: index.optional(),
  subresult: index.optional(),
});
export type Argument = z.infer<typeof argumentSchema>;

const inputSchema = z.object({
  /** `PURE`, `IMMUTABLE_OR_OWNED`, `SHARED`, `RECEIVING`, `FUNDS_WITHDRAWAL`, or one that Sui adds later. */
  kind: variant.optional(),
  /** BCS in base64. Its Move type is not recorded. */
  pure: z.string().optional(),
  objectId: address.optional(),
  fundsWithdrawal: z
    .object({
      amount: integer,
      coinType: moveType,
      /** `SENDER`, `SPONSOR` or `SENDER_ALLOWANCE`. The last comes with its funder and the allowance's id. */
      source: z.string().optional(),
      funder: address.optional(),
      allowance: address.optional(),
    })
    .optional(),
});
export type Input = z.infer<typeof inputSchema>;

const callSchema = z.object({
  package: address,
  module: identifier,
  function: identifier,
  typeArguments: listOf(moveType),
  arguments: listOf(argumentSchema),
});
export type MoveCall = z.infer<typeof callSchema>;

/** Exactly one key is set, or none for a command that Sui adds later. */
const commandSchema = z.object({
  moveCall: callSchema.optional(),
  splitCoins: z.object({ coin: argumentSchema, amounts: listOf(argumentSchema) }).optional(),
  mergeCoins: z.object({ coin: argumentSchema, coinsToMerge: listOf(argumentSchema) }).optional(),
  transferObjects: z.object({ objects: listOf(argumentSchema), address: argumentSchema }).optional(),
  makeMoveVector: z.object({ elementType: moveType.optional(), elements: listOf(argumentSchema) }).optional(),
  publish: z.object({}).optional(),
  upgrade: z.object({}).optional(),
});
export type Command = z.infer<typeof commandSchema>;

export const programSchema = z.object({ inputs: listOf(inputSchema), commands: listOf(commandSchema) });
/** A programmable transaction block, in the shape of Sui's JSON. */
export type Program = z.infer<typeof programSchema>;

export function callsOf({ commands }: Program): MoveCall[] {
  return commands.map(({ moveCall }) => moveCall).filter((call) => call !== undefined);
}

export function argumentsOf(command: Command): Argument[] {
  const { moveCall, splitCoins, mergeCoins, transferObjects, makeMoveVector } = command;
  if (splitCoins) return [splitCoins.coin, ...splitCoins.amounts];
  if (mergeCoins) return [mergeCoins.coin, ...mergeCoins.coinsToMerge];
  if (transferObjects) return [...transferObjects.objects, transferObjects.address];
  return moveCall?.arguments ?? makeMoveVector?.elements ?? [];
}

/** The command with other arguments. `all` maps a list, from which it may drop some. */
export function mapArguments(
  command: Command,
  one: (argument: Argument) => Argument,
  all = (list: Argument[]): Argument[] => list.map(one),
): Command {
  const { moveCall, splitCoins, mergeCoins, transferObjects, makeMoveVector } = command;
  if (moveCall) return { moveCall: { ...moveCall, arguments: moveCall.arguments.map(one) } };
  if (splitCoins) return { splitCoins: { coin: one(splitCoins.coin), amounts: all(splitCoins.amounts) } };
  if (mergeCoins)
    return { mergeCoins: { coin: one(mergeCoins.coin), coinsToMerge: all(mergeCoins.coinsToMerge) } };
  if (transferObjects)
    return {
      transferObjects: { objects: all(transferObjects.objects), address: one(transferObjects.address) },
    };
  return { makeMoveVector: { ...makeMoveVector, elements: all(makeMoveVector?.elements ?? []) } };
}

/** The name of a command that is neither a call nor a way to move coins and objects about. */
export function unusualCommand(command: Command): 'publish' | 'upgrade' | 'unknown command' | undefined {
  const { moveCall, splitCoins, mergeCoins, transferObjects, makeMoveVector } = command;
  if (moveCall || splitCoins || mergeCoins || transferObjects || makeMoveVector) return undefined;
  if (command.publish) return 'publish';
  return command.upgrade ? 'upgrade' : 'unknown command';
}

export function inputOf({ inputs }: Program, argument: Argument | undefined): Input | undefined {
  return argument?.kind === 'INPUT' ? inputs[argument.input ?? 0] : undefined;
}

/** The bytes of a pure argument. */
export function bytesOf(program: Program, argument: Argument | undefined): Buffer | undefined {
  const pure = inputOf(program, argument)?.pure;
  return pure === undefined ? undefined : Buffer.from(pure, 'base64');
}

export function addressArgument(program: Program, argument: Argument | undefined): string | undefined {
  const bytes = bytesOf(program, argument);
  return bytes?.length === 32 ? `0x${bytes.toString('hex')}` : undefined;
}

export function u64Argument(program: Program, argument: Argument | undefined): bigint | undefined {
  const bytes = bytesOf(program, argument);
  return bytes?.length === 8 ? bytes.readBigUInt64LE() : undefined;
}
