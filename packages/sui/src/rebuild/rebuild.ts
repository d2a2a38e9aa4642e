import { balancesOf } from '../classify/balances.ts';
import {
  type Builder,
  type Holdings,
  type Job,
  type Needs,
  RebuildError,
  type RebuildRequest,
  unrepeatable,
} from './builder.ts';
import type { UnresolvedTransaction } from './draft.ts';
import { nativeStake, nativeUnstake } from './native-staking.ts';
import { reuse } from './reuse.ts';
import { transfer } from './transfer.ts';

const BUILDERS: Builder[] = [transfer, nativeStake, nativeUnstake];

export type Rebuilt =
  | {
      /**
       * Simulate these in order, with gas selection, until one succeeds. The first calls the package versions that
       * the owner last used; a second is there if newer ones exist, since those may not be switched on yet.
       */
      attempts: UnresolvedTransaction[];
    }
  | { outcome: 'would-fail' | 'owner-must-sign'; reason: string };

/** What `rebuild` has to know about the wallet and the chain as they are now. */
export function needsOf(request: RebuildRequest): Needs {
  const job = toJob(request);
  const { balances, objects, packages } = job ? builderFor(job).needs(job) : ({} as Partial<Needs>);
  return {
    balances: [...new Set(balances)],
    objects: [...new Set(objects)],
    packages: [...new Set(packages)],
  };
}

/**
 * Writes an action as a transaction for the wallet as it is now, or says what stands in the way.
 *
 * @example rebuild(request, await fetchHoldings(needsOf(request)))
 */
export function rebuild(request: RebuildRequest, holdings: Holdings): Rebuilt {
  try {
    const job = toJob(request);
    if (!job) throw unrepeatable('is not a successful transaction of this wallet');
    const draft = builderFor(job).build(job, holdings);
    const attempts = [draft.finish(job.wallet)];
    const isOutdated = needsOf(request).packages.some((id) => (holdings.packages.get(id) ?? id) !== id);
    if (isOutdated) attempts.push(draft.finish(job.wallet, holdings.packages));
    return { attempts };
  } catch (error) {
    if (error instanceof RebuildError) return { outcome: error.outcome, reason: error.message };
    throw error;
  }
}

function toJob(request: RebuildRequest): Job | undefined {
  const { program, failure, sender } = request.precedent;
  if (!program || failure !== null || sender !== request.wallet) return undefined;
  return { ...request, ...balancesOf(request.precedent), program };
}

function builderFor(job: Job): Builder {
  return BUILDERS.find((builder) => builder.fits(job)) ?? reuse;
}
