import { decisions, type Service, seals } from '@shadowright/shared';
import { startArchive } from './archive/index.ts';
import { Judge } from './judge.ts';

export const judge: Service = {
  name: 'judge',
  usesSealKeys: true,
  async start(context) {
    const judging = new Judge(context);
    // Either of the two may come last, so both wake the judge.
    context.bus.consume(decisions, 'judge-decisions', (decision) => judging.onDecision(decision));
    context.bus.consume(seals, 'judge-seals', (seal) => judging.onSeal(seal));
    await startArchive(context);
  },
};
