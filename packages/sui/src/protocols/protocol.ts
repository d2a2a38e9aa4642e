import type { Vocabulary } from './intents.ts';

/** What is known about the arguments of some calls, by position. */
export interface Signature {
  /** A pattern over `module::function`. */
  call: RegExp;
  /** These differ every time, and no value of them can cost the owner anything: order ids, signed prices. */
  varies?: number[];
  /** The least output that the caller accepts. Most are recognised by their size, but a loose one is not. */
  minimum?: number;
  /** The terms of a limit order. */
  order?: { price: number; quantity: number; isBid: number };
}

export interface Protocol {
  name: string;
  /** Its original package id, which is the target of its actions. */
  id: string;
  /** Its other packages and versions. Each is trusted as the protocol itself, so list only what its makers publish. */
  also?: string[];
  /** An aggregator's route differs every time, so it is the target and the exchanges on the route are not. */
  aggregator?: true;
  /** Patterns over `module::function`, for calls that the general vocabulary would miss or misread. */
  calls?: Vocabulary;
  /** The first that matches a call applies. */
  signatures?: Signature[];
  /** Modules that users call and that define no types, by which a new version is recognised offline. */
  entryModules?: RegExp;
}
