// Makes pages with the binary, and opens them in the browser.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { pathToFileURL } from 'node:url';
import { binary, browser } from './browser.mjs';

/** @import { KeyInput, Page } from 'puppeteer-core' */

const folder = mkdtempSync(join(tmpdir(), 'tickscope-page-'));
let pages = 0;

after(() => rmSync(folder, { recursive: true }));

/** @param {string[]} args */
export const tickscope = (...args) => spawnSync(binary, args, { cwd: folder, encoding: 'utf8' });

/**
 * @param {string} name
 * @param {string[]} lines
 */
export function program(name, ...lines) {
  writeFileSync(join(folder, name), lines.join('\n'));
  return name;
}

/** A page as its reader has it. */
class Reader {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} selector The text of each match that is displayed. */
  texts(selector) {
    return this.page.$$eval(selector, (all) =>
      all.filter((it) => it.checkVisibility()).map((it) => it.textContent),
    );
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.texts(selector)).join('\n');
  }

  /** @param {string} selector */
  box(selector) {
    return this.page.$eval(selector, (it) => /** @type {DOMRect} */ (it.getBoundingClientRect().toJSON()));
  }

  /** @param {string} selector Whether no scrolling is needed to see all of the first match. */
  isInSight(selector) {
    return this.page.$eval(selector, (it) => {
      const { left, right, top, bottom } = it.getBoundingClientRect();
      const middle = (left + right) / 2;
      const ends = [top + 2, bottom - 2].map((y) => it.ownerDocument.elementFromPoint(middle, y));
      return ends.every((end) => it.contains(end)) && it.scrollHeight <= it.clientHeight + 1;
    });
  }

  /** @param {string} selector */
  click(selector) {
    return this.page.click(selector);
  }

  /** @param {string[]} keys Such as `n` or `Shift+ArrowRight`. */
  async press(...keys) {
    for (const key of keys) {
      const chord = /** @type {KeyInput[]} */ (key.split('+'));
      for (const part of chord) await this.page.keyboard.down(part);
      for (const part of chord.toReversed()) await this.page.keyboard.up(part);
    }
  }

  /** @param {string} fragment */
  async reachesFragment(fragment) {
    await this.page.waitForFunction(`location.hash === '${fragment}'`, { polling: 50 });
  }

  printed = () => this.texts('.print:not(.future) samp');
  sentence = () => this.text('#sentence');
  stack = () => this.texts('#stack b');
  line = () => this.page.$eval('[data-mark=current]', (row) => Number(row.getAttribute('data-line')));
}

/**
 * Opens a program's page. The test fails if the page throws, logs anything or asks for any other file.
 * @param {import('node:test').TestContext} test
 * @param {string[]} args
 */
export async function view(test, args, { fragment = '', width = 1440, height = 900 } = {}) {
  const output = join(folder, `page-${pages++}.html`);
  const { status, stderr } = tickscope('view', '-o', output, ...args);
  assert.notEqual(status, 2, stderr);

  const url = pathToFileURL(output).href;
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width, height });
  /** @type {string[]} */
  const problems = [];
  page.on('pageerror', (error) => problems.push(String(error)));
  page.on('console', (message) => problems.push(message.text()));
  page.on('request', (request) => /^(file|data):/.test(request.url()) || problems.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(url + fragment);
  return new Reader(page);
}
