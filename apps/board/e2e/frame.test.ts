import { addressOf, anAction } from '@shadowright/core/testing';
import { permits } from '@shadowright/permits';
import { CREDITS_KEY, credits, OWNER_TOKEN, startWatching } from '@shadowright/shared';
import { runForTest, scratchFolder } from '@shadowright/shared/testing';
import { describe, expect, test } from 'vitest';
import { expectAccessible, expectText, noChromium, press, useChromium } from './browser.ts';
import { hits, miss, ownerLink, SeededWallet } from './seed.ts';

describe.skipIf(noChromium)('the board', () => {
  const visit = useChromium();

  test('says what to do when it is empty, and what is wrong with a mistyped address', async () => {
    const page = await visit((await runForTest([permits])).url, { provoked: /status of 40[04]/ });
    const main = page.getByRole('main');
    await expectText(main, /No wallets yet\s+Paste an address/);
    await page.getByLabel('Address or SuiNS name').fill('0x12g4');
    await press(page, 'Watch');
    await expectText(page.getByRole('alert'), '"g" is not a hex digit');
    await expectAccessible(page);

    await page.evaluate(`location.hash = '#/wallets/0x1234'`);
    await press(page, 'Watch this wallet');
    await expectText(main, 'history has not been read yet');
    await page.evaluate(`location.hash = '#/nowhere'`);
    await expectText(main, 'No such page');
  });

  test('searches and pages through the wallets, by keyboard', async () => {
    const running = await runForTest([permits]);
    for (let n = 0; n < 60; n++) await startWatching(running.bus, addressOf(`${n}`), 0, `idle-${n}.sui`);
    await SeededWallet.watch(running, 'busy.sui', [miss('swap'), ...hits(9, 'swap')]);
    const page = await visit(running.url);
    const pager = page.getByRole('navigation', { name: 'Pages' });
    await expectText(pager, '1–25 of 61 wallets');
    await page.getByRole('button', { name: 'Next' }).press('Enter');
    await page.keyboard.press('Enter');
    await expectText(pager, '51–61 of 61 wallets');
    expect(await page.getByRole('rowheader').count()).toBe(11);

    await page.getByLabel('Search wallets').fill('nobody');
    await expectText(page.getByRole('main'), 'No watched wallet matches');
    await page.getByLabel('Search wallets').fill(' BUSY ');
    await expectText(page.getByRole('table'), /busy\.sui.*Swap coins.*9 of the last 10.*1 hour ago/s);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await expect.poll(() => page.title()).toBe('busy.sui · Shadowright');
    expect(await page.evaluate('document.activeElement.tagName')).toBe('MAIN');
  });

  test('takes the token out of the address bar, and keeps it until the owner signs out', async () => {
    const running = await runForTest([permits]);
    const page = await visit(ownerLink(running));
    await expectText(page.getByRole('banner'), 'Sign out');
    expect(page.url()).toBe(`${running.url}/#/`);
    await page.reload();
    await press(page, 'Sign out');
    await page.reload();
    await expectText(page.getByRole('banner'), 'Sign in');
  });

  test('shows nothing behind a proxy until it has the owner’s token', async () => {
    const running = await runForTest([permits]);
    await SeededWallet.watch(running, 'private.sui');
    const extraHTTPHeaders = { 'x-forwarded-for': '127.0.0.1' };
    const page = await visit(`${running.url}/#token=stale`, { extraHTTPHeaders, provoked: /status of 401/ });
    await expectText(page.getByRole('banner'), 'That token was refused');
    const signIn = async (typed) => {
      await page.getByLabel('Owner’s token').fill(typed);
      await page.keyboard.press('Enter');
    };
    await signIn('wrong…');
    await expectText(page.getByRole('alert'), 'not the owner’s token');
    await expectAccessible(page);
    await signIn(` ${running.keys.secret(OWNER_TOKEN)} `);
    await expectText(page.getByRole('main'), 'private.sui');
    await press(page, 'Sign out');
    await expectText(page.getByRole('main'), 'Sign in as the owner');
  });

  test('says when Shadowright is gone, and resumes the events when it is back', async () => {
    const DATA_DIR = scratchFolder();
    const first = await runForTest([permits], { env: { DATA_DIR } });
    const { address } = await SeededWallet.watch(first, 'alice.sui', hits(8, 'swap'));
    const page = await visit(`${first.url}/#/wallets/${address}`, { provoked: /net::ERR|status of 503/ });
    await expectText(page.getByRole('banner'), 'Live');
    await expectText(page.getByRole('main'), 'may swap coins');
    await first.stop();
    await expectText(page.getByRole('banner'), /Reconnecting.*does not answer/s);

    const elsewhere = await runForTest([permits], { env: { DATA_DIR } });
    await fetch(`${elsewhere.url}/v1/wallets/${address}/pause`, { method: 'POST' });
    await elsewhere.stop();
    const resumed = page.waitForResponse('**/v1/events');
    await runForTest([permits], { env: { DATA_DIR, PORT: new URL(first.url).port } });
    expect((await resumed).request().headers()['last-event-id']).toMatch(/^\d+$/);
    await expectText(page.getByRole('banner'), 'Live');
    await expectText(page.getByRole('main'), 'The agent is paused');
  });

  test('masks addresses wherever they are, and remembers that and the theme', async () => {
    const running = await runForTest([permits]);
    const { address } = await SeededWallet.watch(running, 'alice.sui', hits(3, 'transfer'));
    const page = await visit(`${running.url}/#/wallets/${address}/memories`, { colorScheme: 'light' });
    const everythingShown = `[document.title, document.body.innerText,
      ...[...document.querySelectorAll('[title]')].map((node) => node.title)].join(' ')`;
    const telling = /0x[0-9a-f]|…[0-9a-f]{4}|alice|\w{40}/;
    await expectText(page.getByRole('main'), `Send SUI to ${anAction('transfer').target.slice(0, 6)}…`);
    expect(await page.evaluate(everythingShown)).toMatch(telling);

    await page.getByRole('switch', { name: 'Mask addresses' }).click();
    await press(page, 'Switch to the dark theme');
    await page.reload();
    await expectText(page.getByRole('main'), 'Send SUI to 0x•••');
    expect(await page.evaluate(everythingShown)).not.toMatch(telling);
    await page.getByRole('link', { name: 'Wallets' }).click();
    await expectText(page.getByRole('table'), 'Hidden wallet');
    expect(await page.evaluate(everythingShown)).not.toMatch(telling);
    expect(await page.evaluate('getComputedStyle(document.body).colorScheme')).toBe('dark');
  });

  test('warns when the credits will not last until they renew', async () => {
    const running = await runForTest([permits]);
    const page = await visit(`${running.url}/#/credits`);
    await expectText(page.getByRole('main'), 'No figures yet');
    await running.bus.put(credits, CREDITS_KEY, {
      ...{ metered: true, budget: 100_000, used: 70_000, usedByPurpose: { polling: 70_000 } },
      ...{ perDay: 10_000, daysLeft: 3, renewsAt: Date.now() + 20 * 86_400_000 },
      ...{ pollDelayMs: 60_000, problem: 'Tatum refused the key.' },
    });
    await expectText(page.getByRole('main'), /70,000\s+of 100,000.*3 days\s+Runs out before it renews/s);
    await expectText(page.getByRole('banner'), 'Tatum refused the key.');
    await expectAccessible(page);
  });
});
