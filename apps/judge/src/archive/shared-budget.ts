import { Budget, type Charge, type WalrusSettings } from '@shadowright/memory';
import { ARCHIVE_KEY, type ServiceContext } from '@shadowright/shared';
import { relayerCharges } from '../streams.ts';

/** Charges are stored in steps, rounded up, so that the note stays small under any limit. */
const STEP_MS = 5000;

/** A budget that goes on from where the last holder of the lease left it. */
export async function sharedBudget(
  { bus, clock }: ServiceContext,
  { limits }: WalrusSettings,
  onCharge: (charge: Charge) => void,
): Promise<Budget> {
  const earlier = await bus.get(relayerCharges, ARCHIVE_KEY);
  return new Budget(limits, clock, earlier?.charges, async (charge, all) => {
    const steps = new Map<string, Charge>();
    for (const { at: exactly, purpose, points } of all) {
      const at = Math.ceil(exactly / STEP_MS) * STEP_MS;
      const key = `${at} ${purpose}`;
      steps.set(key, { at, purpose, points: points + (steps.get(key)?.points ?? 0) });
    }
    await bus.put(relayerCharges, ARCHIVE_KEY, { charges: [...steps.values()] });
    onCharge(charge);
  });
}
