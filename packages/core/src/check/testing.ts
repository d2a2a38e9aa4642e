import type { Action } from '../action.ts';
import type { Activity } from '../activity.ts';
import { decideNext, policyDraft, type WalletSetup } from '../ledger/decide.ts';
import { revealDetails } from '../ledger/details.ts';
import { type Draft, toEvent } from '../ledger/draft.ts';
import type { Landing } from '../ledger/grant.ts';
import type { Memory } from '../memory.ts';
import type { PolicyDocument } from '../policy.ts';
import { addressOf, digestOf, memoriesOf, predicting, TEST_KEYS, TEST_START, type Turn } from '../testing.ts';
import { recordOf } from '../wallet/history.ts';
import { addEvent, addMemory, newWalletState } from '../wallet/state.ts';
import { type CheckResult, decideCheck } from './decide.ts';
import type { CheckInput } from './facts.ts';
import { precedentOf } from './precedent.ts';

const WALLET = addressOf('wallet');
const SETUP: WalletSetup = { origin: { source: 'watch', inherited: 0 }, file: { documents: [], readAt: 0 } };

/** One wallet's rules and ledger, with no service around them: given what happened, when an agent asks. */
export class TestWallet {
  state = newWalletState();
  now = TEST_START;
  /** The names of the events so far. */
  readonly events: string[] = [];
  readonly memories: Memory[] = [];

  /** A decision lands now. By default it is the owner's, and was predicted. */
  did(activity: Activity, turn: Partial<Turn> & Partial<Pick<Memory, 'digest' | 'refused'>> = {}): this {
    const { digest, refused, ...rest } = turn;
    const [memory] = memoriesOf(WALLET, [{ action: activity.action, activity, at: this.now, ...rest }]);
    const previous = this.memories.at(-1);
    const seq = this.memories.length + 1;
    const links = { seq, previous: previous?.hash ?? null, previousDigest: previous?.digest ?? null };
    this.memories.push({ ...(memory as Memory), ...links, digest: digest ?? digestOf(`${seq}`), refused });
    return this.#settle();
  }

  wait(ms: number): this {
    this.now += ms;
    return this;
  }

  withPolicy(own: PolicyDocument): this {
    return this.write(policyDraft({ file: [], fileReadAt: 0, own }));
  }

  write(...drafts: Draft[]): this {
    for (const draft of drafts) {
      const { ledger, tally } = this.state;
      const place = {
        network: 'sandbox' as const,
        wallet: WALLET,
        entry: ledger.entries + 1,
        seq: tally.memories,
      };
      const event = toEvent(draft, { ...place, now: this.now }, TEST_KEYS.secret);
      this.state = addEvent(this.state, event, (schema) =>
        revealDetails(TEST_KEYS.secret, event.data, schema),
      );
      this.events.push(draft.name);
    }
    return this.#settle();
  }

  /** By default the bytes are new, have a gas coin of their own, and are what was predicted. */
  check(
    activity: Activity,
    options: Partial<CheckInput & Landing> & {
      bytesId?: string;
      predicted?: Action;
      confidence?: number;
    } = {},
  ): CheckResult {
    const { state, now } = this;
    const {
      bytesId = `bytes ${now} ${state.ledger.entries}`,
      predicted = activity.action,
      confidence,
    } = options;
    const { gasCoins = [`${addressOf(bytesId)}@1`], objects = [], lastEpoch = null } = options;
    const seqs = recordOf(state.history, state.ledger.policy, activity.action)?.seqs ?? [];
    const input: CheckInput = {
      now,
      clockTime: now,
      bytes: { digest: digestOf(bytesId), base64: '', programHash: bytesId, gasCoins, objects, lastEpoch },
      activity,
      sealed: {
        seq: 0,
        predictor: { name: 'test', version: '1' },
        prediction: predicting(predicted, confidence),
      },
      precedents: seqs.map((seq) => precedentOf(this.memories[seq - 1] as Memory, this.memories[seq - 2])),
      stepBefore: this.memories.at(-1),
      ownedRefs: [],
      ...options,
    };
    const result = decideCheck(state, input, 120_000);
    this.write(...result.events);
    return result;
  }

  /** Checks and, if that is allowed, lands. */
  agentTries(activity: Activity, options: Parameters<TestWallet['check']>[1] = {}): CheckResult {
    const result = this.check(activity, options);
    if (result.grant) this.did(activity, { digest: result.grant.digest, byAgent: !result.grant.request });
    return result;
  }

  #settle(): this {
    for (let next = this.memories[this.state.tally.memories]; next; next = this.memories[next.seq])
      addMemory(this.state, next);
    const due = decideNext(this.state, SETUP);
    return due ? this.write(due) : this;
  }
}

/** An answer in short: `allow`, or `ask not-due over-cap`. */
export function gist({
  verdict,
  reasons,
}: {
  verdict: string;
  reasons: readonly { code: string }[];
}): string {
  return [verdict, ...reasons.map(({ code }) => code)].join(' ');
}
