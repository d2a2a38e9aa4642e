import { describe, expect, it } from 'vitest';
import { classify } from '../classify/classify.ts';
import {
  APP,
  activityOf,
  bytesOf,
  type Example,
  effectsOf,
  ONE,
  packageOf,
  payment,
} from '../testing/example.ts';
import { readSimulation } from './simulation.ts';

function simulated(example: Example) {
  const effects = {
    ...effectsOf(example),
    timestamp: null,
    transaction: { transactionBcs: bytesOf(example) },
  };
  const result = readSimulation({ effects });
  return 'execution' in result ? classify(result.execution) : result;
}

describe('reading a simulation', () => {
  it('gives the activity that the same transaction has on chain', () => {
    expect(simulated(payment(ONE))).toEqual({ activity: activityOf(payment(ONE)) });
  });

  it("never takes a package's word for which protocol it is", () => {
    const wrapper = { does: [`${APP}::pool::swap`], events: [`${packageOf('Cetus')}::pool::SwapEvent`] };
    expect(simulated(wrapper)).toMatchObject({ activity: { action: { target: APP } } });
  });

  it('gives the cause of an abort as plain text', () => {
    const effects = { status: 'FAILURE', executionError: { message: 'Abort 7\x1b[2J' } };
    expect(readSimulation({ effects })).toEqual({ failure: 'Abort 7\ufffd[2J' });
  });

  it('refuses a success without the bytes that ran', () => {
    expect(() => readSimulation({ effects: effectsOf(payment(ONE)) })).toThrow('transactionBcs is missing');
  });
});
