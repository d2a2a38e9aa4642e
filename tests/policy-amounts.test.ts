import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { COINS, madeUpAddress } from '@shadowright/sandbox';
import { scratchFolder } from '@shadowright/shared/testing';
import { expect, it } from 'vitest';
import { runCli } from './support/processes.ts';
import { CHORE, LOOP, startWorld } from './support/world.ts';

const RARE = `${madeUpAddress('rare')}::rare::RARE`;

function fileOf(text) {
  const path = join(scratchFolder(), 'policy.yaml');
  writeFileSync(path, text);
  return path;
}

async function worldWithRareCoin(options) {
  const world = await startWorld(options);
  world.chain.world.coins.set(RARE, { symbol: 'RARE', name: 'Rare', decimals: 2 });
  return world;
}

it('takes amounts as people write them, by the API and by the command, and prints them so', async () => {
  const { owner, url, token } = await worldWithRareCoin();
  const { address, route } = await owner('owner', () => CHORE, { rounds: 1 });
  const put = (amountCaps) => route('PUT', 'policy', { defaults: { amountCaps } });

  expect((await put({ [RARE]: '1.5 RARE' })).body.own).toEqual({
    defaults: { amountCaps: { [RARE]: '150' } },
  });
  for (const type of [RARE.toLowerCase(), COINS.USDC.toLowerCase()]) {
    expect(await put({ [type]: 25 })).toMatchObject({
      status: 400,
      body: { message: expect.stringMatching(/no such coin/) },
    });
  }
  const file = fileOf('defaults:\n  amountCaps: [25 SUI, 100 USDC]\n  dailyBudget:\n    0x2::sui::SUI: 25\n');
  const { stdout } = await runCli(['policy', address, file, '--url', url], { SHADOWRIGHT_TOKEN: token });
  expect(stdout).toMatch(/transfer .* 25 SUI, 100 USDC +0\.000000025 SUI/);
});

it("asks the chain about the coins in the operator's file, and does not start on one that it lacks", async () => {
  const world = await worldWithRareCoin({ services: [] });
  await world.stop();
  const startWith = (caps) => {
    world.settings.POLICY_FILE = fileOf(`defaults: { amountCaps: ${caps} }`);
    return world.start(LOOP);
  };
  await expect(startWith(`3 ${RARE}X`)).rejects.toThrow(/policy.yaml: .*no such coin/);
  const doctor = await runCli(['doctor', '--json'], { ...world.settings, PORT: '1' });
  expect(JSON.parse(doctor.stdout).findings[0]).toMatchObject({
    ok: false,
    detail: expect.stringMatching(/no such coin/),
  });
  await startWith(`3 ${RARE}`);
});
