import type { ClientWithCoreApi } from '@mysten/sui/client';
import type { Signer } from '@mysten/sui/cryptography';
import { fromBase64 } from '@mysten/sui/utils';
import { NotAllowedError } from './errors.ts';
import { guard } from './guard.ts';
import type { Shadowright } from './shadowright.ts';
import type { AgendaItem, Network, Reason } from './types.ts';

/** A second copy of the agent may have got in first, and then the agenda has other bytes to offer. */
const TRIES_PER_STEP = 3;
const SUBMIT_TIMEOUT_MS = 60_000;

export interface ChoreOptions {
  /** By default the token's wallet or, with the operator's token, the signer's. */
  wallet?: string | undefined;
  /** Where to submit. By default, the public endpoint of the instance's network. */
  client?: ClientWithCoreApi | undefined;
  /** Names the amount of a step that has a range, in the coin's smallest unit. Undefined leaves the step for later. */
  amountFor?: ((item: AgendaItem) => bigint | undefined | Promise<bigint | undefined>) | undefined;
  /** As for `guard`. By default both come from the instance. */
  network?: Network | undefined;
  keys?: { keys: object[] } | undefined;
}

export interface DoneStep {
  item: AgendaItem;
  digest: string;
}

export interface LeftStep {
  item: AgendaItem;
  reasons: Reason[];
  /** The request that waits for the owner, if one does. */
  request: string | null;
}

export interface ChoreReport {
  /** The steps that landed, in order. */
  done: DoneStep[];
  /** For each chore that is due and unfinished, the step at which it stopped. */
  left: LeftStep[];
  /** When the next of the other chores is due. */
  nextDueAt: number | null;
}

/**
 * It keeps no state. Shadowright grants one transaction for a step and offers those same bytes until they land, and
 * the chain runs them once however often they are sent. So a crash, or a second copy, cannot pay twice.
 */
export async function doChores(
  shadowright: Shadowright,
  signer: Signer,
  options: ChoreOptions,
): Promise<ChoreReport> {
  const address = signer.toSuiAddress();
  const wallet = options.wallet ?? (await shadowright.me()).address ?? address;
  const network = options.network ?? (await shadowright.instance()).network;
  const client = options.client ?? (await shadowright.publicNode());
  // A grant's expiry is checked only with pinned keys, so an instance on simulated time works without a clock setting.
  const now = options.keys ? Date.now : (): number => 0;
  const guarded = guard(signer, { shadowright, wallet, network, keys: options.keys, now });

  async function prepare(item: AgendaItem): Promise<AgendaItem> {
    const amount = item.reason?.code === 'amount-needed' ? await options.amountFor?.(item) : undefined;
    if (amount === undefined) return item;
    return (await shadowright.agenda(wallet, { chore: item.chore, amount })).items[0] ?? item;
  }

  const done: DoneStep[] = [];
  const left = new Map<string, LeftStep>();
  const tried = new Map<string, Set<string>>();
  const stopped = new Set<string>();
  for (;;) {
    // Read again after every transaction: it changed the coins that the next one is built from.
    const { items } = await shadowright.agenda(wallet);
    const due = items.filter(({ reason }) => reason?.code !== 'not-due');
    const open = due.filter(({ chore }) => !stopped.has(chore));
    const next = open.find(({ granted }) => granted) ?? open[0];
    if (!next) {
      const nextDueAt = items.find((item) => !due.includes(item))?.dueAt ?? null;
      return { done, left: due.flatMap(({ chore }) => left.get(chore) ?? []), nextDueAt };
    }

    const item = next.sender === address ? await prepare(next) : { ...next, ...otherSigner(next) };
    const { chore, transaction } = item;
    const step = keyOf(item);
    const hasLanded = done.some((each) => keyOf(each.item) === step);
    const earlier = tried.get(step) ?? new Set();
    if (!transaction || hasLanded || earlier.has(transaction) || earlier.size >= TRIES_PER_STEP) {
      if (item.reason && !hasLanded) left.set(chore, { item, reasons: [item.reason], request: null });
      stopped.add(chore);
      continue;
    }
    tried.set(step, earlier.add(transaction));
    const outcome = await signAndSubmit(fromBase64(transaction), guarded, client);
    if ('digest' in outcome) {
      done.push({ item, ...outcome });
      left.delete(chore);
    } else {
      left.set(chore, { item, ...outcome });
      // The owner has been asked, or gas has been paid for nothing: neither is worth repeating at once.
      if (outcome.request || outcome.reasons[0]?.code === 'failed-on-chain') stopped.add(chore);
    }
  }
}

function keyOf({ chore, dueAt, step }: AgendaItem): string {
  return `${chore} ${dueAt} ${step}`;
}

function otherSigner({ sender }: AgendaItem): Pick<AgendaItem, 'transaction' | 'reason'> {
  return {
    transaction: null,
    reason: { code: 'other-signer', message: `Only ${sender} can sign this step.` },
  };
}

async function signAndSubmit(
  transaction: Uint8Array,
  guarded: Signer,
  client: ClientWithCoreApi,
): Promise<{ digest: string } | Omit<LeftStep, 'item'>> {
  const failed = (code: string, message: string): Omit<LeftStep, 'item'> => ({
    reasons: [{ code, message }],
    request: null,
  });
  let signatures: string[];
  try {
    signatures = [(await guarded.signTransaction(transaction)).signature];
  } catch (error) {
    if (error instanceof NotAllowedError) return { reasons: error.answer.reasons, request: error.request };
    throw error;
  }
  try {
    const signal = AbortSignal.timeout(SUBMIT_TIMEOUT_MS);
    const result = await client.core.executeTransaction({ transaction, signatures, signal });
    const { digest, status } = result.Transaction ?? result.FailedTransaction;
    if (!status.success)
      return failed('failed-on-chain', `Transaction ${digest} failed: ${status.error.message}`);
    await client.core.waitForTransaction({ digest, signal });
    return { digest };
  } catch (error) {
    return failed(
      'unconfirmed',
      `Sui has not confirmed it: ${error instanceof Error ? error.message : error}`,
    );
  }
}
