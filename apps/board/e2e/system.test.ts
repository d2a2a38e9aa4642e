import { addressOf } from '@shadowright/core/testing';
import { judge } from '@shadowright/judge';
import { WalletStarter } from '@shadowright/memory';
import { observer } from '@shadowright/observer';
import { permits } from '@shadowright/permits';
import { predictor } from '@shadowright/predictor';
import { startSandbox } from '@shadowright/sandbox';
import { scout } from '@shadowright/scout';
import { findings, OWNER_TOKEN } from '@shadowright/shared';
import { runForTest } from '@shadowright/shared/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bearer } from '../../../tests/support/callers.ts';
import { expectAccessible, expectText, follow, noChromium, press, region, useChromium } from './browser.ts';
import { operatorLink } from './seed.ts';

async function startSystem() {
  const sandbox = await startSandbox({ roles: ['routine'], live: false });
  onTestFinished(() => sandbox.stop());
  const running = await runForTest([observer, predictor, judge, permits, scout], {
    env: { ...sandbox.env, WATCH: '' },
  });
  // Until Walrus has been surveyed, a new wallet has no board.
  await expect.poll(() => new WalletStarter(running).hasDiscovered()).toBe(true);
  return { sandbox, running };
}

/** Audits the view as it is, then dark at a phone's width. */
async function expectAccessibleBothWays(page) {
  const wide = page.viewportSize();
  await expectAccessible(page);
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(page);
  await page.setViewportSize(wide);
  await page.emulateMedia({ colorScheme: 'light' });
}

describe.skipIf(noChromium)('the board, on the services and the sandbox', () => {
  const visit = useChromium();

  test('an operator goes from pasting a name to a licence, a check and a restore', async () => {
    const { sandbox, running } = await startSystem();
    const [{ address }] = sandbox.wallets;
    const page = await visit(operatorLink(running));
    const main = page.getByRole('main');
    const unsealed = [];
    page.on('request', (request) => request.url().endsWith('/prediction') && unsealed.push(request));

    await expectText(page.getByRole('banner'), 'Made-up wallets');
    await page.getByLabel('Address or SuiNS name').fill(' Synthetic-Routine.sui ');
    await page.keyboard.press('Enter');
    await expectText(main, /synthetic-routine\.sui.*What your agent may do.*Claim/s);
    await expectAccessibleBothWays(page);
    await follow(page, 'Evidence');

    const prediction = page.getByRole('region', { name: 'Next prediction and dry run' });
    await expectText(prediction, 'Decision 46 is predicted and sealed');
    expect(unsealed).toEqual([]);
    await press(prediction, 'Look');
    await expectText(prediction, /If you acted now\s+Claim .*% sure.*Would have done/s);

    const check = (step) =>
      fetch(`${running.url}/v1/wallets/${address}/check`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...bearer(running.keys.secret(OWNER_TOKEN)) },
        body: JSON.stringify({ transaction: sandbox.chain.bytes(address, step) }),
      }).then((response) => response.json());
    await check({ do: 'stake', amount: 2_000_000_000n });
    await expectText(
      region(page, 'Recent checks'),
      /Not without you\s+Stake.*You have not done this yourself/s,
    );
    await expectAccessibleBothWays(page);

    sandbox.chain.act(address, { do: 'claimVault' });
    await expectText(prediction, /For decision 46\s+Claim .*Would have done.*has been made since/s);
    await press(prediction, 'Hide');
    await expectText(prediction, 'Decision 47 is predicted and sealed');

    await page.getByRole('link', { name: 'Memories' }).click();
    await expectText(page.locator('.timeline > li').first(), /Decision 46.*On Walrus/s);
    await expectText(page.locator('.timeline > li').last(), 'Replayed');
    expect(await page.locator('a[href^="http"]').count()).toBe(0);
    await expectAccessibleBothWays(page);

    await page.getByRole('link', { name: 'Restore from Walrus' }).click();
    await expectText(main, /On Walrus\s+46/);
    const asked = Promise.withResolvers();
    await page.route('**/restore', async (route) => {
      if (route.request().method() === 'POST') await asked.promise;
      await route.continue();
    });
    await press(page, 'Restore from Walrus');
    await expectText(main, /Asking Walrus Memory.*the restore waits its turn/s);
    asked.resolve();
    await expectText(
      page.getByRole('region', { name: 'The two boards' }),
      /Identical.*Restored on .*Memories\s+46\s+46/s,
    );
    await press(page, 'Pause agent');
    await expectText(region(page, 'The two boards'), /Claim\s+On hold\s+On hold/);
    await expectAccessibleBothWays(page);
  }, 120_000);

  test('a new wallet waits until the judge has looked for it on Walrus', async () => {
    const sandbox = await startSandbox({ roles: ['routine'], live: false });
    onTestFinished(() => sandbox.stop());
    const withoutJudge = await runForTest([permits], { env: { ...sandbox.env, WATCH: '' } });
    const page = await visit(operatorLink(withoutJudge), { provoked: /status of 404/ });
    await page.getByLabel('Address or SuiNS name').fill(sandbox.wallets[0].address);
    await page.keyboard.press('Enter');
    await expectText(page.getByRole('main'), 'Looking on Walrus first');

    const wallet = addressOf('found');
    await withoutJudge.bus.put(findings, wallet, {
      wallet,
      verdict: 'human',
      reasons: [],
      score: 1,
      source: 'sampled',
      at: 0,
    });
    await follow(page, 'Scout');
    await press(page, 'Watch');
    await expectText(page.getByRole('main'), /1 person.*Watching starts once Walrus has answered/s);
  });

  test('the scout finds a person, whom one click watches, and the credits show the cost', async () => {
    const { running } = await startSystem();
    const page = await visit(operatorLink(running, `/scout`));
    const main = page.getByRole('main');
    await expectText(main, 'Nothing found yet');
    await press(page, 'Scout for wallets');
    await expectText(main, /Done.*Looks human.*Looks automated/s);
    await expectAccessibleBothWays(page);

    const best = page.locator('.findings > li').first();
    await press(best, 'Watch');
    await expectText(best, 'Open board');
    expect(await best.evaluate((row) => row.contains(document.activeElement))).toBe(true);
    await page.getByRole('link', { name: 'Wallets' }).click();
    await expectText(page.getByRole('table'), /of the last 10/);
    await expectAccessibleBothWays(page);

    await page.getByRole('link', { name: 'Credits' }).click();
    await expectText(main, /Credits used\s+[1-9][\d,]*\s+of [\d,]+.*Budget lasts.*What they were spent on/s);
    await expectAccessibleBothWays(page);
  }, 120_000);
});
