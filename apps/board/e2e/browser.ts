import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { buildIfStale } from './build.ts';
import { executablePath } from './chromium-path.ts';

export const noChromium = !executablePath;
if (noChromium) console.warn('Skipping the browser tests: put chromium on PATH, or set CHROMIUM_PATH.');

interface Visit extends BrowserContextOptions {
  /** Chromium logs every refused request as an error. These are the ones that the test provokes. */
  provoked?: RegExp;
  /** Runs before the page loads. */
  prepare?(page: Page): Promise<unknown>;
  /** The sandbox's gateway, where the test has the demo's wallet submit. */
  gateway?: string;
}

/** One Chromium for a suite. A test fails if its page logs an error or asks another host for anything. */
export function useChromium(): (url: string, visit?: Visit) => Promise<Page> {
  let browser: Browser;
  beforeAll(async () => {
    buildIfStale();
    // Without a graphics card, Chromium would emulate one.
    browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
  }, 120_000);
  afterAll(() => browser?.close());

  return async (url, { provoked, prepare, gateway, ...options } = {}) => {
    const context = await browser.newContext({ timezoneId: 'UTC', reducedMotion: 'reduce', ...options });
    const page = await context.newPage();
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error' && !provoked?.test(message.text())) {
        faults.push(`${message.text()} ${message.location().url}`);
      }
    });
    page.on('request', (request) => {
      const isOwn = new URL(request.url()).origin === new URL(url).origin || request.url() === gateway;
      if (!isOwn) faults.push(`Asked for ${request.url()}`);
    });
    onTestFinished(async () => {
      const seen = [...faults];
      await context.close();
      expect(seen).toEqual([]);
    });
    await prepare?.(page);
    await page.goto(url);
    return page;
  };
}

export async function expectText(locator: Locator, text: string | RegExp): Promise<void> {
  await expect.poll(() => locator.innerText()).toMatch(text);
}

export function press(within: Page | Locator, name: string): Promise<void> {
  return within.getByRole('button', { name, exact: true }).click();
}

export function follow(within: Page | Locator, name: string): Promise<void> {
  return within.getByRole('link', { name, exact: true }).click();
}

export function region(page: Page, name: string): Locator {
  return page.getByRole('region', { name, exact: true });
}

export const PHONE = { viewport: { width: 390, height: 844 } };

/** The words that the layout has cut in two. Addresses and ids may break anywhere. */
export function brokenWords(page: Page): Promise<string[]> {
  return page.evaluate(`(() => {
    const broken = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node; (node = texts.nextNode()); ) {
      if (node.parentElement.closest('.id, code') || node.parentElement.offsetWidth === 1) continue;
      for (const { 0: word, index } of node.data.matchAll(/\\p{L}{2,}/gu)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        if (range.getClientRects().length > 1) broken.push(word);
      }
    }
    return broken;
  })()`);
}

/** No serious axe finding, and no sideways scrolling. */
export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await page.evaluate<axe.AxeResults>(
    `if (!window.axe) { ${axe.source} }; axe.run({ resultTypes: ['violations'] })`,
  );
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
  expect(serious).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth - innerWidth')).toBeLessThanOrEqual(0);
}
