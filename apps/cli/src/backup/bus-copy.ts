import type { Transport } from '@shadowright/bus';
import { RECOVERY_KEY, recoveries } from '@shadowright/permits/streams';

/** How one kind of bus is copied into a backup's folder, and back. */
export interface BusCopy {
  kind: 'embedded' | 'nats';
  /** Safe while the services run. */
  save(folder: string): Promise<void>;
  /** Refuses while the services run. What the bus held is moved into `aside`. */
  restore(folder: string, aside: string): Promise<void>;
}

/** Has permits pause every wallet when it next starts on this bus. */
export async function markAsBackup(transport: Transport): Promise<void> {
  const earlier = await transport.get(recoveries, RECOVERY_KEY);
  const at = earlier ? recoveries.decode(earlier).at : 0;
  await transport.put(recoveries, RECOVERY_KEY, recoveries.encode({ cause: 'backup', stage: 'due', at }));
}
