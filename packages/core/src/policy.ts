import { isValidStructTag, normalizeStructTag } from '@mysten/sui/utils';
import { z } from 'zod';
import { type Action, CATEGORIES, categorySchema, perCategory, sameAction } from './action.ts';
import { toAddress } from './address.ts';
import { describeIssues, InputError } from './errors.ts';
import { canonicalJson, sha256 } from './json.ts';
import { SUI } from './primitives.ts';

export const MAX_WINDOW = 100;

export const anyAddressSchema = z
  .string({ error: 'expected an address as text; in YAML, put it in quotes' })
  .refine((text) => toAddress(text) !== undefined, 'not a Sui address')
  .overwrite((text) => toAddress(text) ?? text);

const COIN_TYPE_HINT = 'expected a full coin type, such as 0x2::sui::SUI';

/** Written as text or as a whole number, in the coin's smallest unit. */
const limitSchema = z.union([z.string().regex(/^\d{1,39}$/), z.int().nonnegative()], {
  error: "expected a whole number of the coin's smallest unit (1 SUI is 1000000000)",
});

const limitsSchema = z
  .record(z.string().max(1000).refine(isValidStructTag), limitSchema, {
    error: ({ code }) => (code === 'invalid_key' ? COIN_TYPE_HINT : undefined),
  })
  .superRefine((limits, context) => {
    const types = Object.keys(limits).map(normalizeStructTag);
    for (const [index, coin] of Object.keys(limits).entries()) {
      const message = slipIn(types[index] ?? '', types.slice(0, index));
      if (message) context.addIssue({ code: 'custom', path: [coin], message });
    }
  });

/** A limit on a type that no coin has would silently limit nothing. */
function slipIn(type: string, before: string[]): string | undefined {
  if (before.includes(type)) return 'this coin is listed twice';
  if (/^0x0+2::(coin|balance)::/.test(type)) return 'give the type inside the angle brackets';
  return /^0x0+2::/.test(type) && type !== SUI ? 'SUI is spelt 0x2::sui::SUI' : undefined;
}

export const rulesSchema = z.strictObject({
  /** Never license this category. */
  never: z.boolean(),
  /** With fewer memories the category is locked. */
  minMemories: z.int().min(1).max(10_000),
  window: z.int().min(1).max(MAX_WINDOW),
  hitsNeeded: z.int().min(1).max(MAX_WINDOW),
  /** Hits in a row that a revoked licence needs. */
  probation: z.int().min(0).max(MAX_WINDOW),
  confidence: z.number().gt(0).max(1),
  /** Count only hits that were sealed before the decision's checkpoint. */
  liveOnly: z.boolean(),
  /** The most that one transaction may spend, by coin type. */
  amountCaps: limitsSchema,
  /** The most that may be spent in 24 hours, by coin type. */
  dailyBudget: limitsSchema,
  lapseDays: z.number().positive().max(3650),
});
export type Rules = z.infer<typeof rulesSchema>;

/** A policy as it is stored: only what differs. */
export const policyDocumentSchema = z.strictObject({
  preset: z.enum(['default', 'strict']).optional(),
  defaults: rulesSchema.partial().optional(),
  categories: z.partialRecord(categorySchema, rulesSchema.partial()).optional(),
  /** Each list names recipients that count as one, such as two deposit addresses of an exchange. */
  sameRecipient: z.array(z.array(anyAddressSchema).min(2).max(20)).max(50).optional(),
});
export type PolicyDocument = z.infer<typeof policyDocumentSchema>;

export const policySchema = z.object({
  /** A hash of the rules, which grants are bound to. */
  id: z.string(),
  rules: z.record(categorySchema, rulesSchema),
  sameRecipient: z.array(z.array(z.string())),
});
export type Policy = z.infer<typeof policySchema>;

const DEFAULT_RULES: Rules = {
  never: false,
  minMemories: 5,
  window: 10,
  hitsNeeded: 8,
  probation: 3,
  confidence: 0.85,
  liveOnly: false,
  amountCaps: {},
  dailyBudget: {},
  lapseDays: 30,
};

const PRESETS: Record<'default' | 'strict', PolicyDocument> = {
  default: { defaults: DEFAULT_RULES },
  strict: {
    defaults: { window: 20, hitsNeeded: 19, probation: 10, confidence: 0.95, liveOnly: true, lapseDays: 14 },
    categories: { nft: { never: true }, other: { never: true } },
  },
};

export function parsePolicyDocument(json: unknown): PolicyDocument {
  const document = policyDocumentSchema.safeParse(json);
  if (!document.success) throw new InputError(`The policy is not valid. ${describeIssues(document.error)}`);
  return document.data;
}

/** Lays each document over its preset and those before it, and refuses rules that no wallet could meet. */
export function resolvePolicy(...documents: PolicyDocument[]): Policy {
  const layers = documents.flatMap((document) =>
    document.preset ? [PRESETS[document.preset], document] : [document],
  );
  const rules = perCategory((category) =>
    layers.reduce<Rules>((base, layer) => {
      return overlay(overlay(base, layer.defaults), layer.categories?.[category]);
    }, DEFAULT_RULES),
  );
  for (const category of CATEGORIES) {
    const { hitsNeeded, window } = rules[category];
    if (hitsNeeded <= window) continue;
    const place = documents.some(({ categories }) => categories?.[category])
      ? `categories.${category}`
      : 'defaults';
    throw new InputError(
      `The policy is not valid. ${place}.hitsNeeded: ${hitsNeeded} hits cannot fit in a window of ${window}`,
    );
  }
  const sameRecipient = documents.findLast((document) => document.sameRecipient)?.sameRecipient ?? [];
  const repeated = sameRecipient.flat().find((address, index, all) => all.indexOf(address) !== index);
  if (repeated) throw new InputError(`The policy is not valid. sameRecipient: ${repeated} is listed twice`);
  return { id: sha256(canonicalJson({ rules, sameRecipient })).slice(0, 16), rules, sameRecipient };
}

function overlay(base: Rules, changes: Partial<Rules> = {}): Rules {
  return {
    ...base,
    ...changes,
    amountCaps: { ...base.amountCaps, ...byFullType(changes.amountCaps) },
    dailyBudget: { ...base.dailyBudget, ...byFullType(changes.dailyBudget) },
  };
}

/** A cap on `0x2::sui::SUI` must meet the same coin spelt in full. */
function byFullType(limits: Rules['amountCaps'] = {}): Rules['amountCaps'] {
  return Object.fromEntries(
    Object.entries(limits).map(([coin, limit]) => [normalizeStructTag(coin), `${limit}`]),
  );
}

export const DEFAULT_POLICY = resolvePolicy();

/** The action with its recipient replaced by the first of those that the owner declared to be one. */
export function underPolicy(policy: Policy, action: Action): Action {
  if (action.category !== 'transfer') return action;
  const target = policy.sameRecipient.find((group) => group.includes(action.target))?.[0];
  return target ? { ...action, target } : action;
}

export function sameUnderPolicy(policy: Policy, a: Action, b: Action): boolean {
  return sameAction(underPolicy(policy, a), underPolicy(policy, b));
}
