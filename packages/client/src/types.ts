// The parts of the API that an agent relies on. They are written out so that this package needs no schema
// library; permits checks at compile time that its own answers fit them.

export type Network = 'mainnet' | 'testnet' | 'sandbox';
export type Category = 'swap' | 'transfer' | 'stake' | 'claim' | 'nft' | 'defi' | 'other';
export type Verdict = 'allow' | 'ask' | 'deny';

export interface Reason {
  code: string;
  message: string;
}

export interface CheckAnswer {
  /** `ask` means that the owner must sign. */
  verdict: Verdict;
  reasons: Reason[];
  digest: string | null;
  /** With `allow` only. */
  grant: { token: string; expiresAt: number } | null;
  /** The request that an `ask` has left with the owner. */
  request?: string | null | undefined;
  /** When the same thing could be allowed, if only time stands in the way. */
  retryAt?: number | null | undefined;
}

export interface Licence {
  category: Category;
  state: 'locked' | 'shadowing' | 'licensed';
  /** The last ten, oldest first; true is a hit. */
  calls: boolean[];
  /** What is still missing for the licence. */
  missing: string | null;
  lapse: { status: 'fresh' | 'lapsing' | 'lapsed'; at: number } | null;
}

export interface Board {
  address: string;
  network: Network;
  memories: number;
  hits: number;
  agentActs: number;
  paused: boolean;
  licences: Licence[];
}

export type PermitEventName =
  | 'unlocked'
  | 'locked'
  | 'licensed'
  | 'revoked'
  | 'lapsing'
  | 'lapsed'
  | 'revived'
  | 'renewed'
  | 'paused'
  | 'resumed'
  | 'policy'
  | 'signed-in'
  | 'agent-added'
  | 'agent-revoked'
  | `allowance-${'created' | 'spent' | 'refused' | 'low' | 'funded' | 'revoked'}`
  | 'dry-run'
  | 'check'
  | 'grant-released'
  | 'requested'
  | 'request-approved'
  | 'request-declined'
  | 'chore-found'
  | 'chore-licensed'
  | 'chore-revoked'
  | 'chore-stopped'
  | 'chore-handed-over'
  | 'chore-taken-back'
  | 'chore-upcoming'
  | 'chore-due'
  | 'chore-step'
  | 'chore-done'
  | 'chore-skipped'
  | 'chore-missed'
  | 'chore-rejected'
  | 'chore-done-twice'
  | 'chore-ending'
  | 'chore-ended';

/** A CloudEvent. */
export interface PermitEvent {
  id: string;
  type: `shadowright.permit.${PermitEventName}`;
  /** The wallet. */
  subject: string;
  time: string;
  data: {
    wallet: string;
    /** 1, 2, … without gaps, for each wallet. */
    entry: number;
    /** How many memories had been judged. */
    seq: number;
    category?: Category;
    cause?: string;
    verdict?: Verdict;
    codes?: string[];
  };
}

export interface Amount {
  coin: string;
  /** In the coin's smallest unit. */
  amount: string;
  /** Such as "12.5 SUI". */
  text: string;
}

/** The next step of a chore that is handed over. */
export interface AgendaItem {
  chore: string;
  /** Which of the round's `steps` this is, from 0. */
  step: number;
  steps: number;
  action: { category: Category; target: string; coin: string | null; text: string };
  /** With `range`, the agent names the amount, as for a bill. */
  amount: { kind: 'fixed' | 'range' | 'proceeds' | 'none'; least: Amount | null; most: Amount | null };
  dueAt: number;
  closesAt: number;
  /** Who must sign: the wallet, or the spender of its allowance. */
  sender: string;
  /** Whether the owner must approve the round first. */
  supervised: boolean;
  /** Unsigned bytes in Base64. They still need a grant. */
  transaction: string | null;
  /** Whether those bytes were granted before, and can still land. */
  granted: boolean;
  /** Why there are no bytes, such as `not-due` or `amount-needed`. */
  reason: Reason | null;
}

export interface Agenda {
  /** Soonest due first. */
  items: AgendaItem[];
}

/** An `ask` that waits for the owner, or that they have settled. */
export interface OwnerRequest {
  id: string;
  /** `approved`: ask again, and the answer is `allow`. `done`: it has landed. */
  state: 'pending' | 'approved' | 'declined' | 'expired' | 'done';
  expiresAt: number;
}

/** Whose token this is. */
export interface Caller {
  role: 'operator' | 'owner' | 'agent';
  /** The one wallet that the token opens. Null for the operator. */
  address: string | null;
}

export interface Instance {
  network: Network;
  /** On the sandbox, where signed transactions go. */
  demo: { gatewayUrl: string } | null;
}
