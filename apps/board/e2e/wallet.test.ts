import { DAY } from '@shadowright/core';
import { anAction } from '@shadowright/core/testing';
import { permits } from '@shadowright/permits';
import { progress } from '@shadowright/shared';
import { runForTest, SimulatedClock } from '@shadowright/shared/testing';
import { describe, expect, test } from 'vitest';
import { expectAccessible, expectText, noChromium, press, useChromium } from './browser.ts';
import { hits, miss, ownerLink, SeededWallet } from './seed.ts';

describe.skipIf(noChromium)('a wallet’s page', () => {
  const visit = useChromium();
  const summary = (page) => page.getByRole('region', { name: 'What the agent may do' });
  const card = (page, name) => page.getByRole('article', { name });

  test('follows a backfill, a licence won and a licence revoked, without a reload', async () => {
    const running = await runForTest([permits]);
    const wallet = await SeededWallet.watch(running, 'alice.sui', hits(6, 'swap'));
    const report = (phase, share) =>
      running.bus.put(progress, wallet.address, {
        ...{ wallet: wallet.address, phase, share, decisions: 6, historyFloor: null, problem: null },
      });
    await report('backfilling', 0.4);
    const page = await visit(`${running.url}/#/wallets/${wallet.address}`);
    await expectText(summary(page), '40% of the history read, 6 decisions found');
    await report('live', 1);
    await expectText(summary(page), 'Swap, which needs 2 more hits in a row');
    expect(await page.getByRole('article').count()).toBe(7);

    await wallet.learn([miss('swap'), miss('swap'), ...hits(2, 'swap')]);
    await expectText(page.locator('.announcements'), 'The Swap licence was earned.');
    await expectText(summary(page), /may swap coins on its own.*8 of the last 10/s);
    await expectText(card(page, 'Swap'), /Licensed.*at least 49%.*never/s);

    await wallet.learn([miss('swap')]);
    await expectText(card(page, 'Swap'), /Shadowing.*on probation.*once/s);
    expect(await card(page, 'Swap').getByRole('img').getAttribute('aria-label')).toMatch(
      /miss, hit, hit, miss$/,
    );
    await expect
      .poll(() => page.locator('.milestone').allTextContents())
      .toEqual(['Swap licensed at decision 10', 'Swap revoked at decision 11']);
  });

  test('lets anyone on loopback pause, and asks for the token to resume', async () => {
    const running = await runForTest([permits]);
    const { address } = await SeededWallet.watch(running, 'alice.sui', hits(8, 'claim'));
    const page = await visit(`${running.url}/#/wallets/${address}`);
    await press(page, 'Pause agent');
    await expectText(summary(page), 'The agent is paused.');
    await expectText(card(page, 'Claim'), 'On hold');

    await press(page, 'Resume agent');
    await page.getByRole('dialog').getByLabel('Owner’s token').fill(ownerLink(running));
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await expectText(page.getByRole('banner'), 'Sign out');
    await press(page, 'Resume agent');
    await expectText(summary(page), 'may claim rewards on its own');

    await press(page, 'Stop watching');
    await expectText(summary(page), 'is not being watched');
  });

  test('warns before a licence lapses, and renews it', async () => {
    const clock = new SimulatedClock();
    const running = await runForTest([permits], { clock });
    await SeededWallet.watch(running, 'alice.sui', hits(8, 'stake'));
    clock.advance(25 * DAY);
    const page = await visit(ownerLink(running));
    await page.getByRole('link', { name: 'alice.sui' }).click();
    await expectText(card(page, 'Stake'), 'Lapses on');
    clock.advance(6 * DAY);
    await expectText(summary(page), 'licences have lapsed');
    await press(page, 'Renew licences');
    await expectText(summary(page), 'may manage stakes on its own');
  });

  test('filters and pages the memories, and links real transactions', async () => {
    const running = await runForTest([permits], { env: { SUI_NETWORK: 'mainnet' } });
    const turns = [{ ...miss('stake'), timing: 'live' }, ...hits(30, 'swap')];
    const { address, memories } = await SeededWallet.watch(running, 'alice.sui', turns);
    const page = await visit(`${running.url}/#/wallets/${address}/memories`);
    const pager = page.getByRole('navigation', { name: 'Pages' });
    await expectText(pager, 'Decisions 31 to 7');
    await press(page, 'Older');
    await expectText(pager, 'Decisions 6 to 1');

    await page.getByLabel('Verdict').selectOption('Misses');
    await expectText(pager, 'Decisions 1 to 1');
    await expectText(page.locator('.timeline'), /Miss.*1 SUI.*90% sure.*the target was not.*Live/s);
    expect(await page.getByRole('link', { name: 'Transaction' }).getAttribute('href')).toBe(
      `https://suiscan.xyz/mainnet/tx/${memories[0].digest}`,
    );
    await page.getByLabel('Category').selectOption('Swap');
    await expectText(page.getByRole('main'), 'No memory matches');

    await page.getByRole('link', { name: 'Restore from Walrus' }).click();
    await expectText(page.getByRole('main'), 'Walrus Memory is not set up');
    expect(await page.locator('body').innerText()).not.toMatch(/sandbox|synthetic/i);
  });

  test('shows markup from the chain as text, within a phone’s width', async () => {
    const markup = `<img src=x onerror=alert(1)>${'W'.repeat(150)}`;
    const running = await runForTest([permits]);
    const { address } = await SeededWallet.watch(running, markup, [
      { action: { ...anAction('other'), verb: markup } },
    ]);
    const page = await visit(`${running.url}/#/wallets/${address}/memories`, {
      viewport: { width: 320, height: 640 },
    });
    await expectText(page.getByRole('heading', { level: 1 }), markup);
    await expectText(page.getByRole('heading', { level: 3 }), markup);
    expect(await page.locator('main img').count()).toBe(0);
    await expectAccessible(page);
  });
});
