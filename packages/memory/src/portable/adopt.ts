import { InputError, IntegrityError } from '@shadowright/core';
import { arrivals, origins, type ServiceContext, whichPredictor } from '@shadowright/shared';
import { completeArrival, inheritDecisions, inheritLessons } from '../bus/inherit.ts';
import type { VerifiedLicence } from './licence-file.ts';

/**
 * Starts a wallet from a verified licence. Under another predictor than the one that earned it, the decisions
 * are replayed. If it is cut short, the wallet stays unwatched, and the same licence completes it.
 */
export async function adoptLicence(
  context: ServiceContext,
  licence: VerifiedLicence,
): Promise<{ replayed: boolean; predictor: string }> {
  const { bus, clock, network } = context;
  const { wallet, memories, head } = licence;
  if (licence.network !== network) {
    throw new InputError(`The licence is for ${licence.network}, and this instance runs on ${network}.`);
  }
  const known = new IntegrityError(`${wallet} already has a history here, and an import cannot replace it.`);
  const [origin, arrival] = await Promise.all([bus.get(origins, wallet), bus.get(arrivals, wallet)]);
  if (origin && arrival?.importing !== head) throw known;

  const { name: predictor } = await bus.ask(whichPredictor, {});
  const sameEarner = memories.at(-1)?.predictor.name === predictor;
  const inherited = origin?.inherited ?? (sameEarner ? memories.length : 0);
  if (!origin) {
    await bus.put(arrivals, wallet, { wallet, name: arrival?.name ?? null, importing: head });
    if (!(await bus.create(origins, wallet, { wallet, at: clock.now(), source: 'import', inherited }))) {
      // Someone else began the wallet in the meantime. If it was the judge, it now sees to the rest.
      if ((await bus.get(origins, wallet))?.source !== 'import')
        await bus.put(arrivals, wallet, { wallet, name: null, importing: null });
      throw known;
    }
  }
  await (inherited > 0 ? inheritLessons : inheritDecisions)(bus, memories);
  await completeArrival(bus, wallet);
  return { replayed: inherited === 0, predictor };
}
