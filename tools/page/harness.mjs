// Makes pages with the binary named by TICKSCOPE, and opens them in Chromium.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const binary = resolve(
  process.env.TICKSCOPE ?? fileURLToPath(new URL('../../target/release/tickscope', import.meta.url)),
);
const folder = mkdtempSync(join(tmpdir(), 'tickscope-page-'));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
let pages = 0;

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string[]} args */
export const tickscope = (...args) => spawnSync(binary, args, { cwd: folder, encoding: 'utf8' });

/**
 * @param {string} name
 * @param {string} text
 */
export function program(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

/**
 * Opens a program's page. The test fails if the page throws, logs an error or asks for any other file.
 * @param {import('node:test').TestContext} test
 * @param {string[]} args
 * @param {{ fragment?: string } & import('playwright-core').BrowserContextOptions} [options]
 */
export async function view(test, args, { fragment = '', ...options } = {}) {
  const output = join(folder, `page-${pages++}.html`);
  const { status, stderr } = tickscope('view', '-o', output, ...args);
  assert.notEqual(status, 2, stderr);

  const url = pathToFileURL(output).href;
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  /** @type {string[]} */
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => problems.push(message.text()));
  page.on('request', (request) => request.url().startsWith(url) || problems.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(url + fragment);
  return page;
}
