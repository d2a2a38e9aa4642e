// The parts of the API that an agent relies on. They are written out so that this package needs no schema
// library; permits checks at compile time that its own answers fit them.

export type Network = 'mainnet' | 'testnet' | 'sandbox';
export type Category = 'swap' | 'transfer' | 'stake' | 'claim' | 'nft' | 'defi' | 'other';
export type Verdict = 'allow' | 'ask' | 'deny';

export interface CheckAnswer {
  /** `ask` means that the owner must sign. */
  verdict: Verdict;
  reasons: { code: string; message: string }[];
  digest: string | null;
  /** With `allow` only. */
  grant: { token: string; expiresAt: number } | null;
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
  | 'dry-run'
  | 'check';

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
