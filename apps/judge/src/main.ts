import { decisions, type Service, seals } from '@shadowright/shared';
import { startArchive } from './archive/index.ts';
import { Court } from './court.ts';

export const judge: Service = {
  name: 'judge',
  async start(context) {
    const court = new Court(context);
    // Either of the two may come last, so both wake the judge.
    context.bus.consume(decisions, 'judge-decisions', ({ wallet, seq }) => court.hear(wallet, seq));
    context.bus.consume(seals, 'judge-seals', ({ wallet, seq }) => court.hear(wallet, seq));
    await startArchive(context);
  },
};
