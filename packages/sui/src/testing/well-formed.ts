import { GrpcTypes } from '@mysten/sui/grpc';
import { argumentsOf } from '../read/program.ts';
import type { UnresolvedTransaction } from '../rebuild/draft.ts';

/** What Sui would refuse before running any Move. Empty for a well-formed transaction. */
export function faultsOf(transaction: UnresolvedTransaction): string[] {
  // Throws on a field or a value that Sui's own message does not have.
  GrpcTypes.Transaction.fromJsonString(JSON.stringify(transaction));
  const { inputs, commands } = transaction.kind.programmableTransaction;
  const faults: string[] = [];
  const objects = inputs.flatMap((input) => ('objectId' in input ? input.objectId : []));
  if (new Set(objects).size < objects.length) faults.push('an object is an input twice');
  if (commands.length === 0) faults.push('there is no command');

  const given = new Set<string>();
  const unused = new Set<number | undefined>();
  for (const [index, command] of commands.entries()) {
    const { splitCoins, mergeCoins, transferObjects, makeMoveVector, moveCall } = command;
    for (const argument of argumentsOf(command)) {
      const { kind, input = -1, result = -1, subresult = 0 } = argument;
      if (kind === 'INPUT' && !inputs[input]) faults.push(`command ${index} names no input`);
      if (kind === 'RESULT' && !(result >= 0 && result < index))
        faults.push(`command ${index} names no earlier result`);
      if (subresult >= (commands[result]?.splitCoins?.amounts.length ?? Infinity))
        faults.push(`command ${index} names no part`);
      if (given.has(`${kind} ${input} ${result} ${subresult}`))
        faults.push(`command ${index} uses a coin that is gone`);
      unused.delete(result);
    }
    const byValue = mergeCoins?.coinsToMerge ?? transferObjects?.objects;
    for (const { kind, input = -1, result = -1, subresult = 0 } of byValue ?? [])
      given.add(`${kind} ${input} ${result} ${subresult}`);
    if ((byValue ?? splitCoins?.amounts)?.length === 0) faults.push(`command ${index} has an empty list`);
    if (makeMoveVector?.elements.length === 0 && !makeMoveVector.elementType)
      faults.push(`command ${index} has no type`);
    if (splitCoins || (moveCall?.module === 'coin' && /^(zero|redeem_funds)$/.test(moveCall.function)))
      unused.add(index);
  }
  return [...faults, ...[...unused].map((index) => `the coin from command ${index} is left lying`)];
}
