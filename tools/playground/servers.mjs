// The two ways to serve the playground. Each gives its address, and stops when the test ends.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { test as addTest } from 'node:test';
import { binary } from '../page/browser.mjs';

/** @import { TestContext } from 'node:test' */

const SUB_PATH = '/some/folder/';
/** @type {Record<string, string>} */
const TYPES = { '.js': 'text/javascript', '.css': 'text/css', '.html': 'text/html' };

/** @param {TestContext} test */
export async function staticSite(test) {
  const server = createServer(async ({ url = '' }, response) => {
    const { pathname } = new URL(url, 'http://site');
    const file = pathname.slice(SUB_PATH.length) || 'index.html';
    const body = await readFile(join(process.env.SITE ?? 'target/playground', file)).catch(() => undefined);
    if (!body || !pathname.startsWith(SUB_PATH)) response.writeHead(404).end();
    else
      response
        .writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream' })
        .end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}${SUB_PATH}`;
}

/** @type {WeakMap<TestContext, string>} */
const folders = new WeakMap();

/** @param {TestContext} test It stands in for the user's home. */
export function folderOf(test) {
  const folder = folders.get(test) ?? mkdtempSync(join(tmpdir(), 'tickscope-play-'));
  if (!folders.has(test)) test.after(() => rmSync(folder, { recursive: true, force: true }));
  folders.set(test, folder);
  return folder;
}

/** @type {(test: TestContext, ...args: string[]) => Promise<string>} */
export async function play(test, ...args) {
  const env = { ...process.env, HOME: folderOf(test), XDG_DATA_HOME: folderOf(test) };
  const server = spawn(binary, ['play', '--no-open', ...args], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  test.after(() => server.kill());
  return (await once(createInterface(server.stdout), 'line'))[0];
}

/** @type {(name: string, steps: (test: TestContext, url: string, isStatic: boolean) => Promise<void>) => void} */
export function testOnBoth(name, steps) {
  addTest(`the static site: ${name}`, async (test) => steps(test, await staticSite(test), true));
  addTest(`play: ${name}`, async (test) => steps(test, await play(test), false));
}
