import type { Rehearsal } from '@shadowright/shared';
import type { Chain } from '../chain/chain.ts';
import type { Errand } from '../gateway/errand.ts';

export async function rehearseAction(_chain: Chain, _request: object, _errand: Errand): Promise<Rehearsal> {
  return { outcome: 'owner-must-sign', reason: 'This action cannot be rebuilt.' };
}
