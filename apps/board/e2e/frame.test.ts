import { addressOf, anAction } from '@shadowright/core/testing';
import { permits } from '@shadowright/permits';
import { CREDITS_KEY, credits, OWNER_TOKEN, startWatching } from '@shadowright/shared';
import { runForTest, scratchFolder } from '@shadowright/shared/testing';
import { describe, expect, test } from 'vitest';
import {
  brokenWords,
  expectAccessible,
  expectText,
  follow,
  noChromium,
  PHONE,
  press,
  region,
  useChromium,
} from './browser.ts';
import { hits, miss, operatorLink, SeededWallet } from './seed.ts';

describe.skipIf(noChromium)('the board', () => {
  const visit = useChromium();

  test('says what to do when it is empty, and what is wrong with a mistyped address', async () => {
    const page = await visit(operatorLink(await runForTest([permits])), { provoked: /status of 40[04]/ });
    const main = page.getByRole('main');
    await expectText(main, /No wallets yet\s+Paste an address/);
    await page.getByLabel('Address or SuiNS name').fill('0x12g4');
    await press(page, 'Watch');
    await expectText(page.getByRole('alert'), '"g" is not a hex digit');
    await expectAccessible(page);

    await page.getByRole('switch', { name: 'Mask addresses' }).click();
    expect(await page.getByRole('alert').innerText()).not.toContain('12g4');

    for (const [typed, question] of [
      [addressOf('cut').slice(0, -1), '63 of a Sui address’s 64 digits'],
      [`0x${'ab'.repeat(20)}`, 'an Ethereum address'],
    ]) {
      await page.getByLabel('Address or SuiNS name').fill(typed);
      await press(page, 'Watch');
      await expectText(page.getByRole('alert'), question);
    }
    await expectText(main, 'No wallets yet');

    await page.evaluate(`location.hash = '#/wallets/${addressOf('new')}/licences'`);
    await press(page, 'Watch this wallet');
    await expectText(main, 'The service that reads the chain does not answer');
    await page.evaluate(`location.hash = '#/nowhere'`);
    await expectText(main, 'No such page');
  });

  test('searches and pages through the wallets, by keyboard', async () => {
    const running = await runForTest([permits]);
    for (let n = 0; n < 60; n++) await startWatching(running.bus, addressOf(`${n}`), 0, `idle-${n}.sui`);
    await SeededWallet.watch(running, 'busy.sui', [miss('swap'), ...hits(9, 'swap')]);
    const page = await visit(operatorLink(running));
    const pager = page.getByRole('navigation', { name: 'Pages' });
    await expectText(pager, '1–25 of 61 wallets');
    await page.getByRole('button', { name: 'Next' }).press('Enter');
    await page.keyboard.press('Enter');
    await expectText(pager, '51–61 of 61 wallets');
    expect(await page.getByRole('rowheader').count()).toBe(11);
    await page.reload();
    await expectText(pager, '51–61 of 61 wallets');
    await page.goBack();
    await expectText(pager, '26–50 of 61 wallets');

    await page.getByLabel('Search wallets').fill('nobody');
    await expectText(page.getByRole('main'), 'No watched wallet matches');
    await page.getByLabel('Search wallets').fill(' BUSY ');
    await expectText(page.getByRole('table'), /busy\.sui.*Swap coins.*9 of the last 10.*1 hour ago/s);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await expect.poll(() => page.title()).toBe('busy.sui · Shadowright');
    expect(await page.evaluate('document.activeElement.tagName')).toBe('MAIN');
    await page.goBack();
    expect(await page.getByLabel('Search wallets').inputValue()).toBe(' BUSY ');
  });

  test('takes the token out of the address bar, and keeps it until the operator signs out', async () => {
    const running = await runForTest([permits]);
    const page = await visit(operatorLink(running));
    await expectText(page.getByRole('banner'), 'Sign out');
    expect(page.url()).toBe(`${running.url}/#/`);
    await page.reload();
    await press(page, 'Sign out');
    await page.reload();
    await expectText(page.getByRole('main'), 'Sign in with your wallet');
  });

  test('shows nothing without a token, and carries out an order once the sign-in that it needed is made', async () => {
    const running = await runForTest([permits]);
    const { address } = await SeededWallet.watch(running, 'private.sui');
    const page = await visit(`${running.url}/#/wallets/${address}?token=stale`, {
      provoked: /status of 401/,
    });
    await expectText(region(page, 'Alarms'), 'You were signed out');
    const signIn = async (typed) => {
      await page.getByLabel('Operator’s token').fill(typed);
      await press(page, 'Sign in');
    };
    await page.getByText('I run this Shadowright').click();
    await signIn('wrong…');
    await expectText(page.getByRole('alert'), 'not the operator’s token');
    await expectAccessible(page);
    await signIn(` ${running.keys.secret(OWNER_TOKEN)} `);

    await page.route('**/pause', (route) => route.continue({ headers: {} }), { times: 1 });
    await press(page, 'Pause agent');
    await expectText(page.getByRole('main'), 'What you asked for has not happened yet');
    await page.getByText('I run this Shadowright').click();
    await signIn(operatorLink(running).replace('/?', ''));
    await expectText(page.getByRole('main'), 'The agent is paused');
  });

  test('says when Shadowright is gone and what did not happen, and recovers when it is back', async () => {
    const DATA_DIR = scratchFolder();
    const first = await runForTest([permits], { env: { DATA_DIR } });
    const { address } = await SeededWallet.watch(first, 'alice.sui', hits(8, 'swap'));
    const env = { DATA_DIR, PORT: new URL(first.url).port };
    const provoked = /net::ERR|status of 503|could not be downloaded/;
    const page = await visit(operatorLink(first, `/wallets/${address}/memories`), { ...PHONE, provoked });
    const main = page.getByRole('main');
    await expectText(page.getByRole('banner'), 'Live');
    await expectText(main, '8 memories');
    await first.stop();
    await press(page, 'Pause agent');
    await expectText(main, 'That did not happen');
    await page.mouse.wheel(0, 900);
    await expectText(region(page, 'Alarms'), 'does not answer');
    await expect.poll(async () => (await region(page, 'Alarms').boundingBox()).y).toBe(0);

    const resumed = page.waitForResponse('**/v1/events');
    const second = await runForTest([permits], { env });
    expect((await resumed).request().headers()['last-event-id']).toMatch(/^\d+$/);
    await expect.poll(() => main.innerText()).not.toContain('That did not happen');

    await second.stop();
    await follow(page, 'Licences');
    await expectText(main, /Could not load the curve\s+It appears as soon as/);
    await runForTest([permits], { env });
    await page.locator('.milestone').waitFor();
  });

  test('masks addresses wherever they are, and remembers that and the theme', async () => {
    const running = await runForTest([permits]);
    const { address } = await SeededWallet.watch(running, 'alice.sui', hits(3, 'transfer'));
    const page = await visit(operatorLink(running, `/wallets/${address}/memories`), { colorScheme: 'light' });
    const everythingShown = `[document.title, document.body.innerText,
      ...[...document.querySelectorAll('[title]')].map((node) => node.title)].join(' ')`;
    const telling = /0x[0-9a-f]|…[0-9a-f]{4}|alice|\w{40}/;
    await expectText(page.getByRole('main'), `Send SUI to ${anAction('transfer').target.slice(0, 6)}…`);
    expect(await page.evaluate(everythingShown)).toMatch(telling);

    const other = await page.context().newPage();
    await other.goto(operatorLink(running));
    await expectText(other.getByRole('table'), 'alice.sui');
    await page.getByRole('switch', { name: 'Mask addresses' }).click();
    await expectText(other.getByRole('table'), 'Hidden wallet');
    await press(page, 'Switch to the dark theme');
    await page.reload();
    await expectText(page.getByRole('main'), 'Send SUI to 0x•••');
    expect(await page.evaluate(everythingShown)).not.toMatch(telling);
    await page.getByRole('link', { name: 'Wallets' }).click();
    await expectText(page.getByRole('table'), 'Hidden wallet');
    expect(await page.evaluate(everythingShown)).not.toMatch(telling);
    expect(await page.evaluate('getComputedStyle(document.body).colorScheme')).toBe('dark');
  });

  test('shows the credits by share, and does not call them enough while they are not', async () => {
    const running = await runForTest([permits]);
    const page = await visit(operatorLink(running, `/credits`));
    await expectText(page.getByRole('main'), 'No figures yet');
    const figures = {
      ...{ metered: true, budget: 100_000, used: 70_000, usedByPurpose: { polling: 70_000 } },
      ...{ perDay: 10_000, daysLeft: 3, renewsAt: Date.now() + 20 * 86_400_000 },
      ...{
        pollDelayMs: 60_000,
        problem: null,
        shares: [{ name: 'checks', period: 'day', used: 12, budget: 300 }],
      },
    };
    await running.bus.put(credits, CREDITS_KEY, figures);
    const main = page.getByRole('main');
    await expectText(
      main,
      /70,000\s+of 100,000.*3 days\s+Runs out before it renews.*Checks\s+12 of 300 today/s,
    );

    await running.bus.put(credits, CREDITS_KEY, {
      ...figures,
      daysLeft: 116,
      problem: 'Tatum wants payment.',
    });
    await expectText(region(page, 'Alarms'), /No agent may act.*Tatum wants payment/);
    expect(await main.innerText()).not.toContain('Enough');
    await expectAccessible(page);
  });

  test('keeps words whole at 320 px with text twice the size', async () => {
    const running = await runForTest([permits]);
    const { address } = await SeededWallet.watch(running, 'alice.sui', [
      miss('transfer'),
      ...hits(9, 'transfer'),
    ]);
    const page = await visit(operatorLink(running), { viewport: { width: 320, height: 640 } });
    await page.evaluate(`document.documentElement.style.fontSize = '200%'`);
    for (const [place, text] of [
      ['', 'Last'],
      [`wallets/${address}`, 'What it has done'],
      [`wallets/${address}/licences`, 'Proven accuracy'],
      [`wallets/${address}/memories`, 'Lesson'],
      [`wallets/${address}/settings`, 'Save limits'],
    ]) {
      await page.evaluate(`location.hash = '#/${place}'`);
      await expectText(page.getByRole('main'), new RegExp(text, 'i'));
      expect(await brokenWords(page), place).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth'), place).toBeLessThanOrEqual(320);
    }
  });
});
