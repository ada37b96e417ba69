// Makes pages with the binary, and opens them in the browser.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { pathToFileURL } from 'node:url';
import { binary, browser } from './browser.mjs';
import { Reader } from './reader.mjs';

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
  await page.waitForSelector('#place:not(:empty)');
  return new Reader(page);
}
