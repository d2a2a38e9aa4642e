import { isValidSuiNSName, normalizeSuiNSName } from '@mysten/sui/utils';
import { CHAIN_IDENTIFIER } from '../chain/checkpoints.ts';
import type { SenderHistory } from '../chain/history.ts';
import { readDraft } from '../chain/read-draft.ts';
import { Expired, Rejection } from '../chain/rejection.ts';
import { decode } from '../chain/transaction.ts';
import { isValidZkLogin } from '../chain/zklogin.ts';
import { madeUpAddress } from '../random.ts';
import { affecting } from './affecting.ts';
import { addressView, nameRecordView, objectView, packageView } from './holdings-view.ts';
import { DEFAULT_PAGE_SIZE, type PageArguments, pageOfRange } from './paging.ts';
import {
  addressArgument,
  badInput,
  chargeRichQuery,
  failure,
  multiGet,
  type Request,
  refuseUnmodelled,
  typeArgument,
  typeMatcher,
} from './request.ts';
import { BOUNDS, type Bounds, checkpointRange, scan } from './scan.ts';
import { checkpointView, epochView, OBJECT_CHANGES_PAGE_SIZE, TransactionView } from './transaction-view.ts';

/** On Tatum, twelve in one request pass and fifteen do not. */
const COIN_METADATA_COST = 1.5;

type Listing<Filter> = PageArguments & { filter?: (Bounds & Filter) | null };
type Versioned = { address: string; version?: number | null };

function historiesOf(sender: string | null | undefined, { chain }: Request): SenderHistory[] {
  const { histories } = chain.ledger;
  return sender == null ? [...histories.values()] : [histories.get(addressArgument(sender)) ?? []].flat();
}

function byDigest(digest: string, { chain, conditions, head }: Request): TransactionView | null {
  const place = chain.ledger.find(digest);
  if (!place || conditions.faults.strikes('laggingLookup')) return null;
  const checkpoint = place.history.checkpoint(place.index);
  return checkpoint >= conditions.floor && checkpoint <= head ? new TransactionView(place) : null;
}

function byName(name: string, { chain }: Request): [name: string, address: string] | undefined {
  if (!isValidSuiNSName(name)) throw badInput(`Invalid SuiNS name: ${name}`);
  const domain = normalizeSuiNSName(name, 'dot');
  const address = chain.world.names.get(domain);
  return address ? [domain, address] : undefined;
}

function objectAt({ address }: Versioned, { chain }: Request): object | null {
  const object = chain.world.object(addressArgument(address));
  return object ? objectView(object) : null;
}

function packageAt({ address, version }: Versioned, { chain }: Request): object | null {
  return packageView(chain.world.packages, addressArgument(address), version);
}

function unlessRejected<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Rejection ? badInput(error.message) : error;
  }
}

/** The fields of `Query` and `Mutation` that the sandbox answers. */
export const root: Record<string, (args: never, request: Request) => unknown> = {
  chainIdentifier: () => CHAIN_IDENTIFIER,
  epoch: (_, { head }) => epochView(head),

  checkpoint({ sequenceNumber }: { sequenceNumber?: number | null }, { head, conditions }) {
    if (sequenceNumber == null) return checkpointView(head);
    return sequenceNumber >= conditions.floor && sequenceNumber <= head
      ? checkpointView(sequenceNumber)
      : null;
  },

  checkpoints(args: Listing<unknown>, request) {
    const { floor, limits } = request.conditions;
    chargeRichQuery(request);
    refuseUnmodelled(args.filter ?? {}, BOUNDS);
    const [low, high] = checkpointRange(args.filter ?? {}, request.head);
    return pageOfRange([Math.max(low, floor), high + 1], args, limits.pageSize, (at) => checkpointView(at));
  },

  transactions(args: Listing<{ sentAddress?: string; affectedObject?: string }>, request) {
    const bounds = args.filter ?? {};
    refuseUnmodelled(bounds, [...BOUNDS, 'sentAddress', 'affectedObject']);
    const { histories, parts } = bounds.affectedObject
      ? affecting(
          addressArgument(bounds.affectedObject),
          historiesOf(bounds.sentAddress, request),
          bounds,
          request,
        )
      : { histories: historiesOf(bounds.sentAddress, request), parts: () => [0] };
    return scan(
      { what: 'transactions', histories, bounds, parts, view: (at) => new TransactionView(at) },
      args,
      request,
    );
  },

  events(args: Listing<{ sender?: string; type?: string }>, request) {
    const bounds = args.filter ?? {};
    refuseUnmodelled(bounds, [...BOUNDS, 'sender', 'type']);
    const matches = typeMatcher(bounds.type);
    return scan(
      {
        what: 'events',
        histories: historiesOf(bounds.sender, request).filter((all) => all.allEventTypes().some(matches)),
        bounds,
        parts: (history, index) =>
          history.eventTypes(index).flatMap((type, part) => (matches(type) ? part : [])),
        view: (at, part) => new TransactionView(at).event(part),
      },
      args,
      request,
    );
  },

  transaction: ({ digest }: { digest: string }, request) => byDigest(digest, request),
  transactionEffects: ({ digest }: { digest: string }, request) =>
    byDigest(digest, request)?.effects() ?? null,
  multiGetTransactions: ({ keys }: { keys: string[] }, request) =>
    multiGet(keys, request, (digest) => byDigest(digest, request)),
  multiGetTransactionEffects: ({ keys }: { keys: string[] }, request) =>
    multiGet(keys, request, (digest) => byDigest(digest, request)?.effects() ?? null),

  object: objectAt,
  multiGetObjects: ({ keys }: { keys: Versioned[] }, request) =>
    multiGet(keys, request, (key) => objectAt(key, request)),
  package: packageAt,
  multiGetPackages: ({ keys }: { keys: Versioned[] }, request) =>
    multiGet(keys, request, (key) => packageAt(key, request)),

  address({ address, name }: { address?: string; name?: string }, request) {
    const found = name ? byName(name, request)?.[1] : addressArgument(address);
    return found ? addressView(found) : null;
  },

  nameRecord({ name }: { name: string }, request) {
    const record = byName(name, request);
    return record ? nameRecordView(...record) : null;
  },

  coinMetadata({ coinType }: { coinType: string }, request) {
    chargeRichQuery(request, COIN_METADATA_COST);
    const coin = typeArgument(coinType);
    const metadata = request.chain.world.coins.get(coin);
    return metadata ? { ...metadata, address: madeUpAddress(coin), description: '', iconUrl: null } : null;
  },

  serviceConfig: (_, { head, conditions: { limits, olderServer, floor } }) => ({
    // On newer servers it knows nothing of the floor.
    availableRange: { first: checkpointView(olderServer ? floor : 0), last: checkpointView(head) },
    maxRichQueries: limits.richQueries,
    maxQueryPayloadSize: limits.requestBytes,
    maxTransactionPayloadSize: limits.transactionBytes,
    maxQueryNodes: limits.fields,
    maxQueryDepth: limits.depth,
    maxMultiGetSize: limits.multiGetKeys,
    maxOutputNodes: 1_000_000,
    queryTimeoutMs: 40_000,
    defaultPageSize: DEFAULT_PAGE_SIZE,
    maxPageSize: ({ field }: { field: string }) =>
      field === 'objectChanges' ? OBJECT_CHANGES_PAGE_SIZE : limits.pageSize,
  }),

  simulateTransaction(
    { transaction, doGasSelection }: { transaction: unknown; doGasSelection?: boolean },
    { chain },
  ) {
    const node = unlessRejected(() => {
      try {
        return chain.simulate(readDraft(transaction), { selectGas: doGasSelection });
      } catch (error) {
        throw error instanceof Expired ? failure('INTERNAL_SERVER_ERROR', 'Transaction Expired') : error;
      }
    });
    return { effects: new TransactionView(node).effects(), outputs: null };
  },

  async verifyZkLoginSignature({
    bytes,
    signature,
    author,
  }: Record<'bytes' | 'signature' | 'author', string>) {
    if (await isValidZkLogin(Buffer.from(bytes, 'base64'), signature, author).catch(() => false))
      return { success: true };
    throw badInput('Verification failed: the signature is not valid');
  },

  async executeTransaction(args: { transactionDataBcs: string; signatures: string[] }, { chain }) {
    const bytes = Buffer.from(args.transactionDataBcs, 'base64');
    const { sender, gasData } = unlessRejected(() => decode(bytes));
    const { verifyTransactionSignature } = await import('@mysten/sui/verify');
    const keys = await Promise.all(
      args.signatures.map((signature) => verifyTransactionSignature(bytes, signature).catch(() => undefined)),
    );
    const missing = [sender, gasData.owner].find(
      (signer) => !keys.some((key) => key?.toSuiAddress() === signer),
    );
    if (missing) throw badInput(`Invalid user signature: there is no valid one from ${missing}`);
    return { effects: new TransactionView(unlessRejected(() => chain.execute(bytes))).effects() };
  },
};
