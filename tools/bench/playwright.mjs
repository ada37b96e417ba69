#!/usr/bin/env node
// usage: playwright.mjs FOLDER SCENARIO RUNS
// Plays a scenario's clicks and typing as a Playwright spec would: one browser, a new context for each run, and mocks
// that take the middle of their latency.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { parse } from 'smol-toml';

const ORIGIN = 'http://localhost:5173';
const [folder, file, runs] = process.argv.slice(2);
/** @type {any} */
const scenario = parse(readFileSync(file, 'utf8'));

/** @param {string} range Such as `20ms..400ms`. */
function middle(range) {
  const [low, high = low] = range.split('..').map(parseFloat);
  return (low + high) / 2;
}

/** @type {(page: import('playwright-core').Page, target: string) => import('playwright-core').Locator} */
const locate = (page, target) =>
  page.locator(target.replace(/^placeholder=(.*)/, '[placeholder="$1"]')).first();

/** @type {(route: import('playwright-core').Route, asked: Map<unknown, number>) => Promise<void>} */
async function answer(route, asked) {
  const { origin, pathname, search } = new URL(route.request().url());
  const matches = (/** @type {any} */ { url, method = route.request().method() }) =>
    method === route.request().method() &&
    new RegExp(`^${url.replace(/[?.]/g, '\\$&').replaceAll('*', '.*')}$`).test(pathname + search);
  const mock = scenario.route.find(matches);
  if (mock) {
    const turn = asked.get(mock) ?? 0;
    asked.set(mock, turn + 1);
    await sleep(middle(mock.latency));
    if (mock.file) return route.fulfill({ path: join(dirname(file), mock.file) });
    return route.fulfill({ json: (mock.replies?.[turn] ?? mock.replies?.at(-1) ?? mock).json });
  }
  if (origin !== ORIGIN) return route.abort();
  const path = join(folder, pathname);
  return route.fulfill({
    path: existsSync(path) && statSync(path).isFile() ? path : join(folder, 'index.html'),
  });
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
const storageState = scenario.storage_state && join(dirname(file), scenario.storage_state);
for (let run = 0; run < Number(runs); run++) {
  const page = await browser.newPage({ storageState });
  const asked = new Map();
  await page.route('**', (route) => answer(route, asked));
  await page.goto(ORIGIN + (scenario.url ?? '/'));
  for (const { click, fill, type, after = '100ms' } of scenario.step) {
    await sleep(middle(after));
    if (click) await locate(page, click).click();
    if (fill) await locate(page, fill.into).fill(fill.text);
    if (type) await locate(page, type.into).pressSequentially(type.text, { delay: middle(type.every) });
  }
  await page.waitForFunction([scenario.assert].flat().join(' && '));
  await page.close();
}
await browser.close();
