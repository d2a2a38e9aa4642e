import { choosePredictor } from '@shadowright/predictors';
import { lessons, origins, type Service, whichPredictor } from '@shadowright/shared';
import { Sealer } from './sealer.ts';

export const predictor: Service = {
  name: 'predictor',
  usesSealKeys: true,
  async start(context) {
    const chosen = choosePredictor(context.env);
    const sealer = new Sealer(context, chosen);
    context.bus.answer(whichPredictor, async () => ({ name: chosen.name, version: chosen.version }));
    context.bus.consume(origins, 'predictor-origins', ({ wallet }) => sealer.sealAfter(wallet, 0));
    context.bus.consume(lessons, 'predictor-lessons', ({ wallet, seq }) => sealer.sealAfter(wallet, seq));
  },
};
