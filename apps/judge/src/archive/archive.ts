import type { Catalogue, Line, WalrusSettings } from '@shadowright/memory';
import type { ServiceContext } from '@shadowright/shared';
import type { Patience } from './patience.ts';
import type { Register } from './register.ts';

/** What the archive's parts share while this replica holds the lease. */
export interface Archive extends ServiceContext {
  settings: WalrusSettings;
  lease: AbortSignal;
  line: Line;
  catalogue: Catalogue;
  register: Register;
  patience: Patience;
}
