// Runs fixtures in the Chromium or Firefox that is installed.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { format } from 'node:util';
import puppeteer from 'puppeteer-core';
import { millis } from './scenario.mjs';
import { serve } from './server.mjs';

/**
 * @import { Browser, KeyInput, Page } from 'puppeteer-core'
 * @import { Fixture } from './fixture.mjs'
 * @import { Input } from './scenario.mjs'
 * @typedef {{ text: string } | { json: string }} Argument
 */

const RUN_LIMIT_MS = 30_000;

/**
 * @param {string} name `chromium` or `firefox`
 * @returns {Promise<import('./record.mjs').Engine>}
 */
export async function startBrowser(name) {
  const args = ['--disable-gpu', '--disable-quic', '--disable-component-update'];
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  const browser = await puppeteer.launch(
    name === 'firefox'
      ? { browser: 'firefox', executablePath: findProgram('firefox-esr', 'firefox') }
      : { executablePath: findProgram('chromium', 'chromium-browser', 'google-chrome'), args },
  );
  return {
    version: await browser.version(),
    run: (fixture) => run(browser, fixture),
    close: () => browser.close(),
  };
}

/** @param {string[]} names */
function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`none of ${names.join(', ')} is on the PATH: install one, or pass --in`);
  return found;
}

/**
 * @param {Browser} browser
 * @param {Fixture} fixture
 */
async function run(browser, fixture) {
  const site = await serve(fixture);
  const page = await browser.newPage();
  try {
    page.on('dialog', (dialog) => dialog.accept());
    await page.evaluateOnNewDocument(captureConsole);
    await page.goto(site.url, { timeout: RUN_LIMIT_MS });
    await play(page, fixture.scenario.input);
    const calls = await callsOnceQuiet(page, fixture.quietMs);
    const revive = (/** @type {Argument} */ value) => ('json' in value ? JSON.parse(value.json) : value.text);
    return calls.flatMap((values) => format(...values.map(revive)).split('\n'));
  } finally {
    await page.close();
    site.close();
  }
}

/** Runs in the page before the fixture, and keeps what it prints without queueing any task. */
function captureConsole() {
  /** @type {Argument[][]} */
  const calls = [];
  const freeze = (/** @type {unknown} */ value) =>
    typeof value === 'object' && !(value instanceof Error)
      ? { json: JSON.stringify(value) }
      : { text: String(value) };
  console.log = console.info = console.debug = (...values) => void calls.push(values.map(freeze));
  Object.defineProperty(window, '__calls', { value: calls });
}

/**
 * @param {Page} page
 * @param {Input[]} inputs
 */
async function play(page, inputs) {
  const start = Date.now();
  for (const { at, click, type, press } of inputs.toSorted((a, b) => millis(a.at) - millis(b.at))) {
    await sleep(Math.max(0, start + millis(at) - Date.now()));
    if (click) await page.click(click);
    if (type) await page.type(type.into, type.text, { delay: millis(type.every) });
    if (press) {
      const { key, in: target } = typeof press === 'string' ? { key: press, in: undefined } : press;
      if (target) await page.focus(target);
      await page.keyboard.press(/** @type {KeyInput} */ (key));
    }
  }
}

/**
 * @param {Page} page
 * @param {number} quietMs
 */
async function callsOnceQuiet(page, quietMs) {
  const deadline = Date.now() + RUN_LIMIT_MS;
  for (let seen = -1; Date.now() < deadline; await sleep(quietMs)) {
    const calls = /** @type {Argument[][]} */ (await page.evaluate('__calls'));
    if (calls.length === seen) return calls;
    seen = calls.length;
  }
  throw new Error(`still printing after ${RUN_LIMIT_MS} ms: a fixture must end by itself`);
}
