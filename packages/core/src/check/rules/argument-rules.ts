import type { Activity, CallGroup } from '../../activity.ts';
import { plainText, shortId } from '../../text.ts';
import { type Comparison, functionOf } from './comparison.ts';
import { type Departure, departureOf, type Sample } from './numbers.ts';
import type { Rule } from './rule.ts';
import { UNFAMILIAR_RULES } from './unfamiliar-rules.ts';

/** Helpers of protocols that hand coins over, and the means of listing values. The framework's own are never recorded. */
const ONLY_MOVES_COINS =
  /::((transfer|send|keep|merge|join|split|destroy)(_(coins?|balance|zero|vec|to|sender|or|destroy|transfer|if|non|nonzero))*)$|^vector of values$/;

const FEWEST_FOR_RANGE = 3;

const DEPARTURES: Record<Departure, string> = {
  minimum: 'is a lower minimum, for what the dry run gets, than the owner sets',
  amount: "does not follow the amount, as the owner's does",
  clock: "does not follow the clock, as the owner's does",
  range: "is outside the range of the owner's values",
};

function groupsOf({ footprint }: Activity): CallGroup[] {
  return footprint.inputs?.groups ?? [];
}

function hasArguments({ footprint }: Activity): boolean {
  return footprint.calls.length === 0 || Boolean(footprint.inputs?.groups);
}

/** `module::function` */
function nameOf(call: string | undefined): string {
  return plainText(call?.replace(/^0x\w+::/, '') ?? 'a call');
}

/** Each group of the activity's calls, with the same group in each precedent that has it. */
function matchesOf({ activity, precedents }: Comparison) {
  return groupsOf(activity).map((group) => ({
    group,
    name: nameOf(activity.footprint.calls[group.call]),
    usual: precedents.flatMap((precedent) => {
      const same = groupsOf(precedent).find(({ fingerprint }) => fingerprint === group.fingerprint);
      return same ? [{ ...precedent, group: same }] : [];
    }),
  }));
}

/** What is wrong with the first number that departs from the owner's in one of these ways. */
function firstDeparture(facts: Comparison, kinds: Departure[]): string | undefined {
  for (const { group, name, usual } of matchesOf(facts)) {
    // One or two orders in a market give no range, so there any order will do that commits to no more than they did.
    const isOccasional = usual.length < FEWEST_FOR_RANGE && facts.precedents.length >= FEWEST_FOR_RANGE;
    for (const [position, values] of Object.entries(group.numbers ?? {})) {
      const samples = usual.flatMap(({ group, footprint, at }): Sample[] =>
        (group.numbers?.[position] ?? []).map((value) => ({ value, footprint, at })),
      );
      const safer = isOccasional ? group.safer?.[position] : undefined;
      for (const value of samples.length > 0 ? values : []) {
        if (
          safer &&
          samples.some((owners) => (safer === 'lower' ? value <= owners.value : value >= owners.value))
        )
          continue;
        const sample = { value, footprint: facts.activity.footprint, at: facts.now };
        const kind = departureOf(sample, samples, group.minimum === Number(position));
        if (kind && kinds.includes(kind))
          return `Argument ${Number(position) + 1} of ${name}, ${value}, ${DEPARTURES[kind]}.`;
      }
    }
  }
  return undefined;
}

/** Whether it makes the owner's calls, in the owner's way. */
export const ARGUMENT_RULES: Rule<Comparison>[] = [
  {
    code: 'missing-call',
    verdict: 'ask',
    objection({ activity, precedents }) {
      const makes = ({ footprint }: Activity, call: string): boolean =>
        footprint.calls.some((made) => functionOf(made) === functionOf(call));
      const missing = precedents[0]?.footprint.calls.find(
        (call) =>
          !ONLY_MOVES_COINS.test(call) &&
          !makes(activity, call) &&
          precedents.every((each) => makes(each, call)),
      );
      return missing && `It leaves out ${nameOf(missing)}, which the owner always calls for this action.`;
    },
  },
  {
    code: 'unknown-arguments',
    verdict: 'ask',
    objection({ activity, precedents }) {
      if (!hasArguments(activity))
        return 'It makes too many different calls for their arguments to be compared.';
      return (
        activity.footprint.calls.length > 0 &&
        precedents.length > 0 &&
        !precedents.some(hasArguments) &&
        "The arguments of the owner's transactions are not on record, and could not be read from the chain."
      );
    },
  },
  {
    code: 'unfamiliar-version',
    verdict: 'ask',
    objection(facts) {
      const { activity, precedents, ownersPackages = [] } = facts;
      const used = new Set([
        ...ownersPackages,
        ...precedents.flatMap(({ footprint }) => footprint.inputs?.packages ?? []),
      ]);
      const version = activity.footprint.inputs?.packages.find((id) => !used.has(id));
      return (
        isComparable(facts) &&
        version &&
        `It calls the package version ${shortId(version)}, which the owner has neither used nor approved.`
      );
    },
  },
  {
    code: 'low-minimum',
    verdict: 'ask',
    objection: (facts) => firstDeparture(facts, ['minimum']),
  },
  {
    code: 'unusual-argument',
    verdict: 'ask',
    objection(facts) {
      if (!isComparable(facts)) return undefined;
      for (const { group, name, usual } of matchesOf(facts)) {
        if (usual.length === 0)
          return `It gives ${name} a flag, a code, an address, a coin or an object that the owner did not.`;
        if (usual.every((each) => (each.group.times ?? 1) < (group.times ?? 1)))
          return `It calls ${name} ${group.times} times, which is more than the owner does.`;
      }
      return firstDeparture(facts, ['amount', 'clock', 'range']);
    },
  },
];

/** Whether the arguments can be compared with a precedent's. If not, another rule objects, with a more exact reason. */
function isComparable(facts: Comparison): boolean {
  return facts.precedents.some(hasArguments) && !UNFAMILIAR_RULES.some((rule) => rule.objection(facts));
}
