import { expect, it } from 'vitest';
import { ChoreWallet } from '../chores/testing.ts';
import { anAction, anActivity, predicting } from '../testing.ts';
import { outlookOf } from './outlook.ts';

const RENT = anActivity(anAction('transfer', 'landlord'), 600n);
const SEALED = { seq: 0, predictor: { name: 'test', version: '1' }, prediction: predicting(RENT.action) };

it('a licence that would allow an action no longer speaks for it once its chore is handed over', () => {
  const wallet = ChoreWallet.after(12, 7, () => [RENT]);
  const codes = () =>
    outlookOf(wallet.state, RENT.action, SEALED, wallet.now).objections.map(({ code }) => code);
  expect(codes()).toEqual([]);
  wallet.handOver();
  expect(codes()).toEqual(['handed-over']);
});
