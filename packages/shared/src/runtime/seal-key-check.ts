import { InputError, IntegrityError, openSeal } from '@shadowright/core';
import { seals } from '../topics/loop.ts';
import { SEAL_KEYS } from './keyring.ts';
import type { ServiceContext } from './service.ts';

/** More than one, so that a single damaged seal does not stop a service. */
const SEALS_TO_TRY = 3;

/** Throws unless this process has the keys that the seals on the bus were made with. Without them, no wallet could be read. */
export async function checkSealKeys({ bus, keys }: Pick<ServiceContext, 'bus' | 'keys'>): Promise<void> {
  let tried = 0;
  for await (const { value: seal } of bus.read(seals)) {
    const missing = SEAL_KEYS.find((name) => !keys.has(name));
    if (missing) throw keys.missing(missing);
    try {
      return void openSeal(seal, keys.sealKeys());
    } catch (error) {
      if (!(error instanceof IntegrityError)) throw error;
    }
    if (++tried === SEALS_TO_TRY) break;
  }
  if (tried === 0) return;
  throw new InputError(
    `${SEAL_KEYS.join(' and ')} in ${keys.folder} are not the keys that the stored data was sealed with. ` +
      'Put those back. All services must share them.',
  );
}
