import { DAY } from '@shadowright/core';
import { anAction } from '@shadowright/core/testing';
import { permits } from '@shadowright/permits';
import { runForTest, SimulatedClock } from '@shadowright/shared/testing';
import { describe, expect, test } from 'vitest';
import { expectAccessible, expectText, follow, noChromium, press, region, useChromium } from './browser.ts';
import { hits, miss, operatorLink, SeededWallet } from './seed.ts';

describe.skipIf(noChromium)('a wallet’s page', () => {
  const visit = useChromium();
  const summary = (page) => region(page, 'What has been earned');
  const card = (page, name) => page.getByRole('article', { name });

  test('follows a backfill, a licence won and a licence revoked, without a reload', async () => {
    const running = await runForTest([permits]);
    const wallet = await SeededWallet.watch(running, 'alice.sui', hits(6, 'swap'));
    await wallet.report('backfilling', 0.4);
    const page = await visit(operatorLink(running, `/wallets/${wallet.address}`));
    await expectText(region(page, 'What needs you'), '40% of the history read, 6 decisions found');
    await wallet.report('live', 1);
    await follow(page, 'Evidence');
    await expectText(summary(page), 'Swap, which needs 2 more hits in a row');
    expect(await page.getByRole('article').count()).toBe(7);

    await wallet.learn([miss('swap'), miss('swap'), ...hits(2, 'swap')]);
    await expectText(page.locator('.announcements'), 'The Swap licence was earned.');
    await expectText(summary(page), /Licensed to swap coins.*8 of the last 10/s);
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

  test('pauses and stops watching on a double click, and keeps the name and the focus', async () => {
    const running = await runForTest([permits]);
    const { address } = await SeededWallet.watch(running, 'alice.sui', hits(8, 'claim'));
    const page = await visit(operatorLink(running, `/wallets/${address}/licences`));
    const button = (name) => page.getByRole('button', { name });
    const orders = [];
    page.on('request', (request) => request.method() === 'GET' || orders.push(request.method()));
    await button('Pause agent').dblclick({ delay: 100 });
    await expectText(card(page, 'Claim'), 'On hold');
    await press(page, 'Resume agent');
    await expectText(summary(page), 'Licensed to claim rewards');

    await follow(page, 'Settings');
    await button('Stop watching').dblclick({ delay: 100 });
    await button('Watch again').waitFor();
    expect(await page.evaluate('document.activeElement.innerText')).toContain('Watch again');
    expect(await page.evaluate('document.activeElement.tagName')).not.toBe('BODY');
    await press(page, 'Watch again');
    await button('Stop watching').waitFor();
    await expectText(page.getByRole('heading', { level: 1 }), 'alice.sui');
    expect(orders).toEqual(['POST', 'POST', 'DELETE', 'POST']);
  });

  test('warns before a licence lapses, and renews it', async () => {
    const clock = new SimulatedClock();
    const running = await runForTest([permits], { clock });
    await SeededWallet.watch(running, 'alice.sui', hits(8, 'stake'));
    clock.advance(25 * DAY);
    const page = await visit(operatorLink(running));
    await page.getByRole('link', { name: 'alice.sui' }).click();
    await follow(page, 'Evidence');
    await expectText(card(page, 'Stake'), 'Lapses on');
    clock.advance(6 * DAY);
    await expectText(summary(page), 'licences have lapsed');
    await press(page, 'Renew licences');
    await expectText(summary(page), 'Licensed to manage stakes');
  });

  test('filters and pages the memories, and links real transactions', async () => {
    const running = await runForTest([permits], { env: { SUI_NETWORK: 'mainnet' } });
    const turns = [{ ...miss('stake'), timing: 'live' }, ...hits(30, 'swap')];
    const wallet = await SeededWallet.watch(running, 'alice.sui', turns);
    const { address, memories } = wallet;
    const page = await visit(operatorLink(running, `/wallets/${address}/memories`));
    const pager = page.getByRole('navigation', { name: 'Pages' });
    await expectText(pager, 'Decisions 31 to 7');
    await press(page, 'Older');
    await expectText(pager, 'Decisions 6 to 1');
    await wallet.learn(hits(3, 'swap'));
    await page.reload();
    await expectText(pager, 'Decisions 6 to 1');
    await press(page, 'Newer');
    await expectText(pager, 'Decisions 31 to 7');
    expect(await page.evaluate('document.activeElement.innerText')).toBe('Newer');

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

  test('shows the miss that revoked a licence under that category, and how a look-alike payee differs', async () => {
    const running = await runForTest([permits]);
    const usual = anAction('transfer');
    const target = `${usual.target.slice(0, 20)}0000${usual.target.slice(24)}`;
    const { address } = await SeededWallet.watch(running, 'alice.sui', [
      ...hits(8, 'transfer'),
      { action: anAction('swap'), predicted: usual },
      { action: { ...usual, target }, predicted: usual },
    ]);
    const page = await visit(
      operatorLink(running, `/wallets/${address}/memories?category=transfer&verdict=miss`),
    );
    const misses = region(page, '2 memories').locator('.timeline > li');
    await expectText(
      misses.first(),
      new RegExp(`only looks the same\\s+Happened\\s+${target}\\s+Predicted\\s+${usual.target}`),
    );
    expect(await misses.locator('mark').count()).toBeGreaterThan(0);
    await expectText(misses.last(), /Revoked Transfer.*Swap/s);
  });

  test('shows markup from the chain as text, within a phone’s width', async () => {
    const markup = `<img src=x onerror=alert(1)>${'W'.repeat(150)}`;
    const running = await runForTest([permits]);
    const { address } = await SeededWallet.watch(running, markup, [
      { action: { ...anAction('other'), verb: markup } },
    ]);
    const page = await visit(operatorLink(running, `/wallets/${address}/memories`), {
      viewport: { width: 320, height: 640 },
    });
    await expectText(page.getByRole('heading', { level: 1 }), markup);
    await expectText(page.getByRole('heading', { level: 3 }), markup);
    expect(await page.locator('main img').count()).toBe(0);
    await expectAccessible(page);
  });
});
