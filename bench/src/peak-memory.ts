import type { ServiceName } from '@shadowright/shared';
import type { Rig } from './rig.ts';
import { atMost, type Row } from './row.ts';

const LIMIT_MB = 300;

export type Megabytes = Map<ServiceName, number>;

/** The most that each service holds at any look, once a second, while `work` runs. */
export async function peakMemoryDuring(rig: Rig, work: () => Promise<unknown>): Promise<Megabytes> {
  const megabytes: Megabytes = new Map();
  const weigh = async (): Promise<void> => {
    for (const [service, bytes] of await rig.metric('process_resident_memory_bytes'))
      megabytes.set(service, Math.max(bytes / 1e6, megabytes.get(service) ?? 0));
  };
  const weighing = new AbortController();
  rig.self.bus.every('weighing', 1000, weigh, weighing.signal);
  await work().finally(() => weighing.abort());
  await weigh();
  return megabytes;
}

export function memoryRows(megabytes: Megabytes, load: string): Row[] {
  return [...megabytes].map(([service, most]) =>
    atMost(1, 'the limit', `${service}, most resident MB, ${load}`, most, LIMIT_MB),
  );
}
