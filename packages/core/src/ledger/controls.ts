import { z } from 'zod';
import {
  resumed,
  type SavedHandOver,
  savedHandOverSchema,
  savedPartOf,
} from '../chores/hand-over/hand-over.ts';
import { canonicalJson, sha256, toJson } from '../json.ts';
import { addressSchema, timeSchema } from '../primitives.ts';
import { nameSchema } from '../text.ts';
import type { PermitEvent } from './events.ts';
import type { Ledger } from './ledger.ts';
import { policyFrom, policySourceSchema } from './policy-source.ts';

/** Something that an owner has set. It is kept with the memories, on Walrus and in exports. */
interface Control<Value> {
  schema: z.ZodType<Value>;
  read(ledger: Ledger): Value;
  /** What it changes in the ledger of a wallet that is restored or imported. It may throw an `InputError`. */
  restore(ledger: Ledger, value: Value): Partial<Ledger>;
}

function control<Value>(
  schema: z.ZodType<Value>,
  read: Control<Value>['read'],
  restore: Control<Value>['restore'],
): Control<Value> {
  return { schema, read, restore };
}

/** Names and shapes are a stored format. Each change of a value costs a write to Walrus. */
const CONTROLS = {
  paused: control(
    z.boolean(),
    (ledger) => ledger.paused,
    (ledger, paused) => ({ paused: ledger.paused || paused }),
  ),
  confirmed: control(
    z.array(z.int()),
    (ledger) => ledger.confirmed,
    (_, confirmed) => ({ confirmed }),
  ),
  policy: control(
    policySourceSchema.omit({ fileReadAt: true }),
    ({ policySource: { file, own } }) => ({ file, own }),
    (_, documents) => {
      const source = { ...documents, fileReadAt: 0 };
      return { policy: policyFrom(source), policySource: { ...source, seq: 0 } };
    },
  ),
  handOvers: control(
    z.array(z.tuple([z.string().regex(/^[0-9a-f]{10}$/), savedHandOverSchema])),
    ({ handOvers }) =>
      Object.entries(handOvers).map(([id, handOver]): [string, SavedHandOver] => [id, savedPartOf(handOver)]),
    (_, saved) => ({ handOvers: Object.fromEntries(saved.map(([id, handOver]) => [id, resumed(handOver)])) }),
  ),
};

/** The owner's names for addresses travel with the controls. No rule reads them, so they are not in the ledger. */
const namesSchema = z.record(addressSchema, nameSchema);
export type Names = z.infer<typeof namesSchema>;

export type Controls = { [Name in keyof typeof CONTROLS]?: z.infer<(typeof CONTROLS)[Name]['schema']> } & {
  names?: Names;
};

const ALL = Object.entries(CONTROLS) as [keyof typeof CONTROLS, Control<unknown>][];

/** A control that this release does not know is refused, since passing over it would lose a limit. */
export const controlsSchema = z.strictObject({
  ...Object.fromEntries(ALL.map(([name, { schema }]) => [name, schema.optional()])),
  names: namesSchema.optional(),
}) as z.ZodType<Controls>;

/** The controls as they stood at one time. */
export const savedControlsSchema = z.object({ at: timeSchema, controls: controlsSchema });
export type SavedControls = z.infer<typeof savedControlsSchema>;

export function controlsOf(ledger: Ledger, names: Names): Controls {
  return { ...Object.fromEntries(ALL.map(([name, { read }]) => [name, read(ledger)])), names };
}

/** False for the commonest events, which tell of what was earned or rehearsed. */
export function mayChangeControls({ type, data }: PermitEvent): boolean {
  return !('category' in data || /\.(dry-run|chore-(found|licensed|revoked|stopped))$/.test(type));
}

export function withControls(ledger: Ledger, controls: Controls): Ledger {
  const restored = { ...ledger };
  for (const [name, { restore }] of ALL) {
    if (controls[name] !== undefined) Object.assign(restored, restore(restored, controls[name]));
  }
  return restored;
}

/** The same for equal controls, whatever the order of their fields. */
export function hashControls(controls: object): string {
  return sha256(canonicalJson(JSON.parse(toJson(controls))));
}
