import { bcs } from '@mysten/sui/bcs';
import { plural } from '@shadowright/core';
import { runSimulation, simulateBytes } from '../../dry-runs/simulate.ts';
import type { Queries } from '../../queries/queries.ts';
import { orThrow } from '../../source/errors.ts';
import { type Listing, MAX_POLL_SIZE } from '../../source/source.ts';
import type { Diagnosis } from '../diagnose.ts';
import type { Sampled } from './sample.ts';

const CONTEXT = { purpose: 'read' } as const;
const ANOTHER_GATEWAY = 'Set SUI_GRAPHQL_URL to another gateway, and report this.';
const TRANSACTIONS_READ = 3;

export type Outcome = Omit<Diagnosis, 'title'>;
/** One assumption, tried on strangers' latest transactions. There is at least one. */
type Trial = (queries: Queries, sample: [Sampled, ...Sampled[]]) => Promise<Outcome>;

const lists = (listing: Listing, { digest }: Sampled): boolean =>
  listing.transactions.some((each) => each.digest === digest) || listing.next !== undefined;

const aliasedListings: Trial = async ({ listings }, sample) => {
  const asked = Array.from({ length: MAX_POLL_SIZE }, (_, index) => sample[index % sample.length] as Sampled);
  const wallets = asked.map(({ sender, checkpoint }) => ({
    wallet: sender,
    after: checkpoint - 1,
    allowances: [],
  }));
  const pages = (await listings.poll(wallets, CONTEXT)).map(orThrow);
  if (!pages.every((page, index) => lists(page, asked[index] as Sampled)))
    return { ok: false, detail: `A sender's listing lacks its own transaction. ${ANOTHER_GATEWAY}` };
  if (listings.pollSize === MAX_POLL_SIZE)
    return { ok: true, detail: `One request lists ${MAX_POLL_SIZE} wallets.` };
  const factor = Math.ceil(MAX_POLL_SIZE / listings.pollSize);
  return {
    ok: false,
    detail: `One request lists only ${listings.pollSize} wallets, so a round of polls costs ${factor} times what is planned. Raise POLL_IDLE_MS or TATUM_MONTHLY_CREDITS to match.`,
  };
};

const historyFloor: Trial = async ({ gateway, listings }, [{ sender }]) => {
  const { after } = await listings.list({ wallet: sender, after: null, allowances: [] }, CONTEXT);
  if (gateway.floor !== null)
    return { ok: true, detail: `The gateway names its floor, and lists from checkpoint ${gateway.floor}.` };
  if ((await listings.range.first()) === undefined)
    return {
      ok: false,
      detail: `The gateway does not say how far back it lists, so a shortened history could pass for a whole one. ${ANOTHER_GATEWAY}`,
    };
  return {
    ok: true,
    detail:
      after === null
        ? 'The gateway lists all of history.'
        : `By its own range, the gateway lists after checkpoint ${after}.`,
  };
};

const objectTypes: Trial = async ({ transactions }, sample) => {
  const read = await Promise.all(
    sample.slice(0, TRANSACTIONS_READ).map(({ digest }) => transactions.read(digest, CONTEXT)),
  );
  const how = transactions.needsObjectChanges
    ? 'from their second source, as on older servers'
    : 'in their effects';
  return {
    ok: true,
    detail: `${plural(read.length, 'transaction')} came with balance changes, and with object types ${how}.`,
  };
};

const objectListings: Trial = async ({ listings, transactions }, sample) => {
  const latest = sample.reduce((a, b) => (b.checkpoint > a.checkpoint ? b : a));
  const { transaction } = await transactions.read(latest.digest, CONTEXT);
  const { objectChanges } = transaction;
  const change = objectChanges.find(({ outputOwner }) => outputOwner?.kind === 'SHARED') ?? objectChanges[0];
  if (!change) return { ok: false, detail: 'The sampled transaction changed no object. Run this again.' };
  // No wallet has the object's address, so all that is listed comes from the object.
  const since = { wallet: change.objectId, after: latest.checkpoint - 1, allowances: [change.objectId] };
  return lists(await listings.list(since, CONTEXT), latest)
    ? {
        ok: true,
        detail:
          "An object's listing has the transaction that changed it, which is how allowances are followed.",
      }
    : {
        ok: false,
        detail: `An object's listing lacks a transaction that changed it, so spends from allowances would go unseen. ${ANOTHER_GATEWAY}`,
      };
};

const simulation: Trial = async (queries, sample) => {
  let failure = '';
  // A stranger may have no SUI, or may use its gas coin between the two requests.
  for (const { sender } of sample.slice(0, TRANSACTIONS_READ)) {
    const prepared = await runSimulation(queries, paymentToSelf(sender), CONTEXT);
    const checked =
      'bytes' in prepared
        ? await simulateBytes(queries, prepared.bytes, CONTEXT)
        : { outcome: 'failed', reason: prepared.failure };
    if (checked.outcome === 'no-decision')
      return {
        ok: true,
        detail:
          'A transaction was resolved and given gas and an expiry, and those bytes then passed a check.',
      };
    failure = 'reason' in checked ? checked.reason : 'A payment to oneself was taken for a decision.';
  }
  return {
    ok: false,
    detail: `No simulation passed, so no check could allow. ${failure} ${ANOTHER_GATEWAY}`,
  };
};

function paymentToSelf(sender: string): object {
  const inputs = [bcs.u64().serialize(1), bcs.Address.serialize(sender)].map((value) => ({
    kind: 'PURE',
    pure: value.toBase64(),
  }));
  const commands = [
    { splitCoins: { coin: { kind: 'GAS' }, amounts: [{ kind: 'INPUT', input: 0 }] } },
    { transferObjects: { objects: [{ kind: 'RESULT', result: 0 }], address: { kind: 'INPUT', input: 1 } } },
  ];
  return {
    version: 1,
    sender,
    kind: { kind: 'PROGRAMMABLE_TRANSACTION', programmableTransaction: { inputs, commands } },
  };
}

export const TRIALS: Record<string, Trial> = {
  'Aliased listings': aliasedListings,
  'History floor': historyFloor,
  'Object types': objectTypes,
  'Object listings': objectListings,
  Simulation: simulation,
};
