import { type Bus, readNumbered } from '@shadowright/bus';
import {
  decisions,
  findings,
  grantedDigests,
  lessons,
  origins,
  progress,
  type ServiceContext,
  systemClock,
} from '@shadowright/shared';
import { type Step, VETTED_STEPS, vet } from './vetting/vet.ts';

const GROWTH = 1.5;
/** After a wallet, the scout rests this many times as long as it took, so that the pipeline keeps the bus. */
const REST = 4;

/** Vets a watched wallet when its backfill ends, and again each time that its history has grown by half. */
export async function vetWatchedWallets(context: ServiceContext, lease: AbortSignal): Promise<void> {
  const { bus, clock, forgotten } = context;
  const vettedThrough = forgotten.dropFrom(new Map<string, number>(), lease);
  const due = forgotten.dropFrom(new Map<string, number>(), lease);

  for await (const { value } of bus.read(findings)) {
    if (value.seq !== undefined) vettedThrough.set(value.wallet, value.seq);
  }
  await bus.mirror(
    progress,
    (wallet, now) => {
      if (now && now.phase !== 'backfilling' && isDue(now.decisions, vettedThrough.get(wallet))) {
        due.set(now.wallet, now.decisions);
      }
    },
    lease,
  );

  const vetDueWallets = async (): Promise<void> => {
    for (const [wallet, seq] of due) {
      const startedAt = performance.now();
      due.delete(wallet);
      // Last in line until it is done, so that a wallet that cannot be read holds up no other.
      due.set(wallet, seq);
      const vetting = vet(await ownersSteps(bus, wallet, seq));
      await bus.put(findings, wallet, { wallet, ...vetting, source: 'watched', seq, at: clock.now() });
      vettedThrough.set(wallet, seq);
      if (!isDue(due.get(wallet) ?? seq, seq)) due.delete(wallet);
      await systemClock.sleep(REST * (performance.now() - startedAt), lease);
    }
  };
  bus.every('vet watched wallets', 500, vetDueWallets, lease);
}

function isDue(seq: number, vettedThrough: number | undefined): boolean {
  if (vettedThrough === undefined) return true;
  return seq > vettedThrough && seq >= Math.min(vettedThrough * GROWTH, vettedThrough + VETTED_STEPS / 2);
}

/** The latest decisions through `seq`, less those that an agent made under a grant. */
async function ownersSteps(bus: Bus, wallet: string, seq: number): Promise<Step[]> {
  const after = Math.max(0, seq - VETTED_STEPS);
  const inherited = (await bus.get(origins, wallet))?.inherited ?? 0;
  const granted = new Set(
    await Array.fromAsync(bus.read(grantedDigests, { under: wallet }), ({ value }) => value.digest),
  );
  // A restored wallet's first decisions are on the bus only as lessons.
  const restored = await Array.fromAsync(readNumbered(bus, lessons, wallet, after, inherited));
  const observed = await Array.fromAsync(
    readNumbered(bus, decisions, wallet, Math.max(after, inherited), seq),
  );
  return [
    ...restored.filter(({ byAgent }) => !byAgent),
    ...observed.filter(({ digest }) => !granted.has(digest)),
  ];
}
