import { sendForJson } from '@shadowright/client/http';
import { RECIPIENTS } from '@shadowright/sandbox';
import { scratchFolder } from '@shadowright/shared/testing';
import { describe, onTestFinished, test } from 'vitest';
import { startCli } from '../../../tests/support/processes.ts';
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

describe.skipIf(noChromium)('a newcomer to the demo, with nothing installed', () => {
  const visit = useChromium();

  test('hands over the rent, signs its allowance, sees the agent pay it, and revokes it', async () => {
    const up = startCli(['up', '--port', '0'], {}, scratchFolder());
    onTestFinished(() => up.end());
    const { url } = await up.ready();
    const { demo } = await sendForJson(`${url}/instance.json`);
    const page = await visit(url, { ...PHONE, gateway: demo.gatewayUrl, provoked: /status of 404/ });
    await press(page, 'Demo wallet');
    await page.getByRole('button', { name: 'Synthetic busy' }).click();
    await region(page, 'What it has done')
      .getByText(/^Swap 50 USDC/)
      .waitFor({ timeout: 90_000 });

    await follow(page, 'Chores');
    const rent = page.getByRole('article', { name: 'send 600 USDC to Landlord' });
    await press(rent, 'Hand over…');
    await expectText(
      page.getByRole('dialog'),
      new RegExp(`${RECIPIENTS.landlord}.*Demo agent, with its own key`, 's'),
    );
    await press(page, 'Hand over, then sign');
    const offer = page.getByRole('dialog', { name: 'Sign the allowance' });
    await expectText(offer, /Worst case.*Sui enforces .*600 USDC every.*only Shadowright/s);
    await expectAccessible(page);
    await press(offer, 'Sign with my wallet');
    await expectText(rent, /Your agent does this.*Done by your agent, for 600 USDC.*600 USDC taken so far/s);

    await press(page.getByRole('article', { name: 'claim' }), 'Hand over…');
    await expectText(page.getByRole('dialog'), /needs your wallet’s own key.*own objects/s);
    await press(page, 'Close');

    await press(rent, 'Take back');
    await follow(page, 'Home');
    await press(page, 'Pause agent');
    await expectText(region(page, 'What needs you'), /paused.*can still spend its allowance on Sui/s);
    await expectText(region(page, 'What it has done'), 'Send 600 USDC');
    const unwanted = region(page, 'Allowance to revoke');
    await press(unwanted, 'Revoke the allowance');
    await unwanted.waitFor({ state: 'detached' });
  }, 180_000);
});
