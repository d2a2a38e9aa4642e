/** Times the page in Chromium against small and large data: `node apps/board/e2e/measure.ts`. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { permits } from '@shadowright/permits';
import { OWNER_TOKEN, type Running, runServices } from '@shadowright/shared';
import { walletListSchema } from '@shadowright/shared/api';
import { chromium } from 'playwright-core';
import { buildIfStale } from './build.ts';
import { executablePath } from './chromium-path.ts';
import { hits, miss, operatorLink, SeededWallet } from './seed.ts';

const SIZES = [100, 10_000];
const ROUNDS = 11;

interface Instance {
  size: number;
  running: Running;
  wallet: string;
}

/** `size` wallets, one of which has `size` memories, with as many licences won and revoked as fit. */
async function seeded(size: number): Promise<Instance> {
  const env = { SUI_NETWORK: 'sandbox', PORT: '0', LOG_LEVEL: 'error', DATA_DIR: join(folder, `${size}`) };
  const running = await runServices([permits], { env });
  const turns = Array.from({ length: size / 20 }, () => [miss('swap'), ...hits(19, 'swap')]).flat();
  const { address: wallet } = await SeededWallet.watch(running, 'long.sui', turns);
  for (let n = 1; n < size; n++) await SeededWallet.watch(running, `wallet-${n}.sui`, hits(1, 'claim'));
  const headers = { authorization: `Bearer ${running.keys.secret(OWNER_TOKEN)}` };
  const judged = async (): Promise<boolean> => {
    const { wallets } = walletListSchema.parse(
      await (await fetch(`${running.url}/v1/wallets`, { headers })).json(),
    );
    return wallets.every(({ memories }) => memories > 0);
  };
  // Wallets that are not judged yet come first in the list.
  while (!(await judged())) await new Promise((resolve) => setTimeout(resolve, 500));
  return { size, running, wallet };
}

/** From the start of a page load until the selector first matches, by the page's own clock. */
async function timeToShow(url: string, selector: string): Promise<number> {
  await page.goto('about:blank');
  await page.goto(url, { waitUntil: 'commit' });
  await page.locator(selector).first().waitFor({ state: 'attached' });
  return page.evaluate<number>(`shownAt['${selector}']`);
}

const VIEWS: [name: string, path: (wallet: string) => string, selector: string][] = [
  ['first screen', (wallet) => `wallets/${wallet}`, '.needs'],
  ['licences', (wallet) => `wallets/${wallet}/licences`, 'article'],
  ['licences and curve', (wallet) => `wallets/${wallet}/licences`, '.milestone'],
  ['memories', (wallet) => `wallets/${wallet}/memories`, '.timeline li'],
  ['wallet list', () => '', 'tbody tr'],
];

buildIfStale();
const folder = mkdtempSync(join(tmpdir(), 'shadowright-board-'));
const instances = await Promise.all(SIZES.map(seeded));
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
await page.addInitScript(`window.shownAt = {};
  new MutationObserver(() => {
    for (const selector of ${JSON.stringify(VIEWS.map(([, , selector]) => selector))}) {
      if (document.querySelector(selector)) shownAt[selector] ??= performance.now();
    }
  }).observe(document, { childList: true, subtree: true })`);
for (const [name, path, selector] of VIEWS) {
  const series = instances.map((instance) => ({ ...instance, times: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { running, wallet, times } of series) {
      times.push(await timeToShow(operatorLink(running, `/${path(wallet)}`), selector));
    }
  }
  const medians = series.map(
    ({ size, times }) => `${times.sort((a, b) => a - b)[ROUNDS >> 1]?.toFixed()} ms at ${size}`,
  );
  console.log(`${name}: ${medians.join(', ')}`);
}
await browser.close();
await Promise.all(instances.map(({ running }) => running.stop()));
rmSync(folder, { recursive: true });
