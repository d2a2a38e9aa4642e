import { Shadowright } from '@shadowright/client';
import { DAY, HOUR } from '@shadowright/core';
import { COINS, ONE_USDC, RECIPIENTS, syntheticKeypair } from '@shadowright/sandbox';
import { describe, expect, test } from 'vitest';
import { gist, startWorld } from '../../../tests/support/world.ts';
import {
  expectAccessible,
  expectText,
  follow,
  noChromium,
  PHONE,
  press,
  region,
  useChromium,
} from './browser.ts';
import { installWallet } from './test-wallet.ts';

const LANDLORD = RECIPIENTS.savings;
const pay = (usdc, to = LANDLORD) => ({ do: 'send', to, coin: COINS.USDC, amount: BigInt(usdc) * ONE_USDC });

/** An owner who pays the rent every fortnight, and is due to within hours. */
async function startTenant() {
  const world = await startWorld({ start: Date.now() });
  const owner = await world.owner('Tenant', () => [pay(600)], { days: 14 });
  return { world, owner, keypair: syntheticKeypair('Tenant') };
}

describe.skipIf(noChromium)('an owner with a wallet, on a phone', () => {
  const visit = useChromium();

  async function signIn({ world, keypair }, provoked) {
    let wallet;
    const prepare = async (page) => {
      wallet = await installWallet(page, keypair, world.gateway.publicUrl);
    };
    const page = await visit(world.url, { ...PHONE, prepare, provoked });
    await press(page, 'Test wallet');
    await region(page, 'What needs you').waitFor();
    return { page, wallet };
  }

  test('signs in, hands over the rent on other terms, sees the agent pay it, and takes it back', async () => {
    const tenant = await startTenant();
    const { world, owner, keypair } = tenant;
    const { page } = await signIn(tenant);
    expect(await page.getByRole('link', { name: 'Credits' }).count()).toBe(0);

    await follow(page, 'Settings');
    await page.getByLabel('Recipient').fill('Landlord');
    await page.keyboard.press('Enter');
    await page.getByLabel('New agent’s name').fill('Butler');
    await press(page, 'Add agent');
    const token = await page.getByLabel('Token', { exact: true }).inputValue();
    await press(page, 'Done');

    await follow(page, 'Home');
    await expectText(region(page, 'What needs you'), /send 600 USDC to Landlord\s+Ready to hand over/);
    await follow(page, 'See the terms');
    const terms = region(page, 'The terms');
    await expectText(terms, LANDLORD);
    await page.getByText('Change something').click();
    await page.getByLabel('Amount').fill('1,200');
    await expectText(page.getByRole('dialog'), 'Leave out the comma');
    await page.getByLabel('Amount').fill('650');
    await page.getByLabel('Last day').fill(new Date(world.clock.now() + 30 * DAY).toISOString().slice(0, 10));
    await expectText(terms, /3 rounds.*1,950 USDC at most/s);
    await expectText(page.getByRole('dialog'), 'Your agent will do each round alone');
    await expectAccessible(page);
    await press(page, 'Hand over');
    const chore = page.getByRole('article');
    await expectText(chore, /Your agent does this.*send 650 USDC to Landlord.*Forecast right \d+ times of/s);

    await follow(page, 'Home');
    await expectText(region(page, 'What your agent may do'), `Send up to 650 USDC to Landlord\n${LANDLORD}`);
    world.clock.advance(3 * HOUR);
    const agent = new Shadowright({ url: world.url, token });
    await agent.doChores(keypair);
    await expectText(
      region(page, 'What it has done'),
      /1 transaction .* 650 USDC and gas.\s+Send 650 USDC to Landlord/,
    );
    await expectText(region(page, 'What your agent may do'), 'Not yet');
    await expectAccessible(page);

    await follow(page, 'Chores');
    await press(chore, 'That was wrong');
    await expectText(chore, 'You approve each round');

    world.clock.advance(14 * DAY);
    await agent.doChores(keypair);
    await follow(page, 'Home');
    const round = page.getByRole('article', { name: 'Send 650 USDC to Landlord' });
    await expectText(round, 'A chore waits for you');
    await press(round, 'Allow once');
    await round.waitFor({ state: 'detached' });
    await agent.doChores(keypair);
    await follow(page, 'Chores');
    await expectText(chore, 'Done with your approval');

    world.clock.advance(10 * DAY);
    await press(chore, 'Renew');
    await chore.getByRole('button', { name: 'Renew' }).waitFor({ state: 'detached' });
    await chore.getByRole('button', { name: 'Skip' }).click();
    await expectText(chore, 'Skipped');
    await press(chore, 'Take back');
    await expectText(chore, 'Taken back');
    expect((await owner.route('GET', 'agenda')).body.items).toEqual([]);

    await press(page, 'Sign out');
    await expect.poll(async () => (await owner.route('GET', 'sign-ins')).body.signIns).toEqual([]);
  });

  test('settles requests: allows one, declines one, signs one, owns up to one and disowns one', async () => {
    const tenant = await startTenant();
    const { world, owner } = tenant;
    const { page, wallet } = await signIn(tenant, /status of 404/);
    const card = (name) => page.getByRole('article', { name });
    const ask = async (step) => {
      const bytes = world.chain.bytes(owner.address, step);
      const { request } = await owner.check(bytes);
      const state = async () =>
        (await owner.route('GET', 'requests')).body.requests.find(({ id }) => id === request).state;
      return { bytes, state };
    };

    const lookAlike = `${LANDLORD.slice(0, 30)}${'0'.repeat(6)}${LANDLORD.slice(36)}`;
    const poisoned = await ask(pay(600, lookAlike));
    const large = await ask(pay(900));
    await expectText(
      card('Send 600 USDC'),
      new RegExp(`recipient only looks the same.*${lookAlike}.*${LANDLORD}`, 's'),
    );
    await expectText(card('Send 900 USDC'), /Your own last.*send 600 USDC/s);
    await expectAccessible(page);

    await card('Send 600 USDC').getByRole('button', { name: 'Decline' }).dblclick({ delay: 80 });
    await expect.poll(poisoned.state).toBe('declined');
    await press(card('Send 900 USDC'), 'Allow once');
    await expect.poll(large.state).toBe('approved');
    await owner.route('POST', 'pause');
    await expectText(region(page, 'What your agent may do'), /On hold\s+You allowed this once/);
    await owner.route('POST', 'resume');
    expect(gist(await owner.check(large.bytes))).toBe('allow');
    await press(region(page, 'What your agent may do'), 'Cancel it with my wallet');
    await expectText(page.locator('.announcements'), 'Cancelled');
    expect(() => world.chain.execute(Buffer.from(large.bytes, 'base64'))).toThrow();
    await page.getByText('not on chain yet').waitFor({ state: 'detached' });

    // After a reload, the page has to connect to the wallet again.
    await page.reload();
    const stake = await ask({ do: 'stake', amount: 2_000_000_000n });
    world.chain.act(owner.address, { do: 'claimLending' });
    await expectText(card('Stake 2 SUI'), /At\s+0x[0-9a-f]{64}/);
    wallet.refusing = true;
    await press(card('Stake 2 SUI'), 'Sign it myself');
    await press(page.getByRole('dialog'), 'Test wallet');
    await expectText(card('Stake 2 SUI'), /That did not happen.*User rejected/s);
    wallet.refusing = false;
    await press(card('Stake 2 SUI'), 'Sign it myself');
    await expect.poll(stake.state).toBe('done');

    const refused = await ask(pay(77, lookAlike));
    world.chain.execute(Buffer.from(refused.bytes, 'base64'));
    await expectText(card('Send 77 USDC'), 'Was this you?');
    await press(card('Send 77 USDC'), 'Yes, that was me');
    await card('Send 77 USDC').waitFor({ state: 'detached' });

    const stolen = await ask(pay(88, lookAlike));
    world.chain.execute(Buffer.from(stolen.bytes, 'base64'));
    await press(card('Send 88 USDC'), 'No, it was not');
    await expectText(
      region(page, 'What needs you'),
      /The agent is paused.\s+A transaction that had been refused/,
    );
  });

  test('writes a limit in coins, and is notified on the device', async () => {
    const tenant = await startTenant();
    const { world, owner } = tenant;
    const { page } = await signIn(tenant);
    await owner.route('PUT', 'policy', { categories: { swap: { lapseDays: 9 } } });
    await follow(page, 'Settings');
    await page.getByLabel('USDC per transaction').fill('250.5');
    await press(page, 'Save limits');
    await expectText(page.locator('.announcements'), 'The limits are saved.');
    const { effective } = (await owner.route('GET', 'policy')).body;
    expect(effective.rules.swap).toMatchObject({ lapseDays: 9, amountCaps: { [COINS.USDC]: '250500000' } });
    expect(gist(await owner.check(pay(600)))).not.toBe('allow');

    // A real subscription would call the browser maker's push service, so the test stands in for that one call.
    await page.context().grantPermissions(['notifications']);
    const subscribed = page.waitForRequest(
      (request) => request.url().endsWith('/push') && request.method() === 'POST',
    );
    await page.route('**/push', (route) =>
      route.request().method() === 'POST' ? route.fulfill({ json: {} }) : route.continue(),
    );
    await page.evaluate(`PushManager.prototype.subscribe = async ({ applicationServerKey }) =>
      ({ toJSON: () => ({ endpoint: 'http://127.0.0.1:9/push', keys: { p256dh: applicationServerKey, auth: 'a' } }) })`);
    await press(page, 'Notify me on this device');
    const { publicKey } = (await owner.route('GET', 'push')).body;
    expect((await subscribed).postDataJSON()).toMatchObject({ keys: { p256dh: publicKey }, name: /^Chrome/ });

    const [notice] = (await owner.route('GET', 'overview')).body.notices;
    const devTools = await page.context().newCDPSession(page);
    const registered = new Promise((resolve) =>
      devTools.on('ServiceWorker.workerRegistrationUpdated', resolve),
    );
    await devTools.send('ServiceWorker.enable');
    const [{ registrationId }] = (await registered).registrations;
    const shown = `navigator.serviceWorker.ready.then((worker) => worker.getNotifications())
      .then((all) => all.map(({ title, body, data }) => ({ title, body, url: data })))`;
    // Chromium can lose a notification that is listed while it is being shown. Its tag makes repeats show once.
    const pushAndRead = async () => {
      const all = await page.evaluate(shown);
      const data = JSON.stringify(notice);
      await devTools.send('ServiceWorker.deliverPushMessage', { origin: world.url, registrationId, data });
      return all;
    };
    await expect
      .poll(pushAndRead, { interval: 500 })
      .toEqual([{ title: notice.title, body: notice.body, url: notice.url }]);
    await expectAccessible(page);
  });
});
