import { keyOf } from '@shadowright/bus';
import { experienceOf, openSeal } from '@shadowright/core';
import { choosePredictor } from '@shadowright/predictors';
import { seals } from '@shadowright/shared';
import { describe, expect, it } from 'vitest';
import { historyOf, MINUTE, startWalrus, WALLET } from '../../../tests/support/walrus.ts';
import { recallMemories } from './recall.ts';
import { Sealer } from './sealer.ts';

const memories = historyOf(45, { timing: 'live' });

/** Forty memories are on Walrus, and five are on their way. */
async function start() {
  const walrus = await startWalrus();
  const judge = await walrus.startJudge();
  await judge.teach(memories.slice(0, 40));
  await judge.stored(40);
  await walrus.clock.pass(MINUTE);
  await judge.teach(memories.slice(40));
  const pointsFor = async (purpose) => {
    const { values } = await judge.metrics.getSingleMetric('shadowright_walrus_points_total').get();
    return values.find(({ labels }) => labels.purpose === purpose).value;
  };
  return { ...walrus, ...judge, pointsFor };
}

describe('a predictor with no local state', () => {
  it('loads a wallet from Walrus Memory, and adds the lessons on their way', async () => {
    const { beside, pointsFor } = await start();
    expect(await Array.fromAsync(recallMemories(await beside([]), WALLET, 45))).toEqual(memories);
    expect(await pointsFor('load')).toBe(1);
  });

  it.each([
    ['is down', (relayer) => Object.assign(relayer.faults, { outage: true })],
    ['has no points left', (relayer) => Object.assign(relayer.faults, { strayRateLimits: 1 })],
    ['has lost a memory', (relayer) => relayer.vault.remove(relayer.vault.memories()[3].id)],
  ])('loads the same at once when the relayer %s', async (_, spoil) => {
    const { beside, relayer } = await start();
    spoil(relayer);
    expect(await Array.fromAsync(recallMemories(await beside([]), WALLET, 45))).toEqual(memories);
  });

  it.each([
    [false, expect.arrayContaining([expect.any(Number)])],
    [true, undefined],
  ])('predicts as a warm habit-v2 does, and records what it recalls (outage: %s)', async (outage, hits) => {
    const { bus, beside, relayer, keys } = await start();
    const warm = choosePredictor({}, 'habit-v2').newLearner();
    for (const memory of memories) warm.learn(experienceOf(memory));
    relayer.faults.outage = outage;
    const cold = await beside([], { PREDICTOR: 'habit-v2' });
    await new Sealer(cold, choosePredictor(cold.env)).sealAfter(WALLET, 45);
    const { recalled, ...prediction } = openSeal(
      await bus.get(seals, keyOf(WALLET, 46)),
      keys.sealKeys(),
    ).prediction;
    expect(prediction).toEqual(await warm.predict());
    expect(recalled).toEqual(hits);
  });
});
