import type { Vocabulary } from './intents.ts';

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
  /** Modules that users call and that define no types, by which a new version is recognised offline. */
  entryModules?: RegExp;
}
