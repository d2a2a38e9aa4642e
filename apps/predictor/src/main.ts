import { choosePredictor } from '@shadowright/predictors';
import { lessons, origins, type Service } from '@shadowright/shared';
import { Sealer } from './sealer.ts';

export const predictor: Service = {
  name: 'predictor',
  async start(context) {
    const sealer = new Sealer(context, choosePredictor(context.env));
    context.bus.consume(origins, 'predictor-origins', ({ wallet }) => sealer.sealAfter(wallet, 0));
    context.bus.consume(lessons, 'predictor-lessons', ({ wallet, seq }) => sealer.sealAfter(wallet, seq));
  },
};
