// `check --update` with real engines.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test } from 'node:test';

const TICKSCOPE = resolve(process.env.TICKSCOPE ?? 'target/release/tickscope');
const IS_SIMULATED = "new Error().stack.includes('a.md')";
const folder = mkdtempSync(join(tmpdir(), 'update-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

/** @type {(code: string, stated: string, language?: string) => string} */
const fence = (code, stated, language = 'js') =>
  `\`\`\`${language}\n${code}\n// Output: ${stated}\n\`\`\`\n\n`;

/** @type {(article: string, before?: string) => Promise<{ said: string, article: string }>} `before` is for the shell. */
function update(article, before = '') {
  const file = join(folder, 'a.md');
  writeFileSync(file, article);
  return new Promise((done) => {
    const command = `${before}\nexec "$0" check --update --verbose "$1"`;
    execFile('/bin/sh', ['-c', command, TICKSCOPE, file], (_, stdout, stderr) =>
      done({ said: stdout + stderr, article: readFileSync(file, 'utf8') }),
    );
  });
}

await test('a value that a real engine prints too is written', async () => {
  /** @param {string} sum */
  const article = (sum) =>
    fence('console.log(1 + 1);', sum) +
    fence('alert(1 + 1);', sum) +
    fence('console.log(document.documentElement.children.length);', sum) +
    fence(
      "process.nextTick(() => console.log(require('node:path').join('a', '').length + 1));",
      sum,
      'js node',
    );
  assert.equal((await update(article('3'))).article, article('2'));
});

await test('a true value that tickscope gets wrong stays', async () => {
  // It stands for a defect of Boa's or of the DOM.
  const code = `console.log(${IS_SIMULATED} ? 1 : 2);`;
  const article = fence(code, '2') + fence(code, '2', 'js node');
  const result = await update(article);
  assert.equal(result.article, article);
  for (const engine of ['Chromium', 'Node'])
    assert.match(result.said, RegExp(`real ${engine} prints something else`));
});

await test('with no real engine lines are reordered, and values stay', async () => {
  const code = 'setTimeout(() => console.log(2));\nconsole.log(1);';
  const result = await update(fence(code, '2 1') + fence(code, '1 3'), 'PATH=/none');
  assert.equal(result.article, fence(code, '1 2') + fence(code, '1 3'));
  assert.match(result.said, /Not updated: it takes Chromium, or Node/);
});

await test('Node alone will do for plain JavaScript', async () => {
  const bin = join(folder, 'bin');
  mkdirSync(bin);
  symlinkSync(process.execPath, join(bin, 'node'));
  const code = 'var a = 1;\nconsole.log(this.a + 1);';
  assert.equal((await update(fence(code, '3'), `PATH='${bin}'`)).article, fence(code, '2'));
});

await test("an article's code reaches no file and no server", async () => {
  let connections = 0;
  const server = createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const made = join(folder, 'made');
  /** @type {(attempts: string[]) => string} Only a real engine makes them, so tickscope has no reason to refuse it. */
  const trying = (attempts) =>
    `if (!${IS_SIMULATED}) for (const attempt of [${attempts.map((it) => `async () => ${it}`).join()}])
       attempt().catch(() => {});\nsetTimeout(() => console.log(2), 200);`;
  const url = `127.0.0.1:${port}`;
  const onNode = trying([
    `require('fs').writeFileSync('${made}', '')`,
    `require('net').connect(${port})`,
    `(await import('node:net')).connect(${port})`,
    `process.getBuiltinModule('net').connect(${port})`,
    `new process.stdout.constructor().connect(${port})`,
    `fetch('http://${url}/')`,
    `(Response, globalThis[Symbol.for('undici.globalDispatcher.1')].request({ origin: 'http://${url}', path: '/', method: 'GET' }))`,
  ]);
  const inChromium = trying([`fetch('http://${url}/')`, `new WebSocket('ws://${url}/')`]);
  /** @param {string} stated */
  const article = (stated) => fence(onNode, stated, 'js node') + fence(inChromium, stated);
  const result = await update(article('3'));
  server.close();
  assert.equal(result.article, article('2'), result.said);
  assert.deepEqual([connections, existsSync(made)], [0, false]);
});

await test('a full disk leaves the article whole', async () => {
  const article = `${fence('console.log(1234567890);', '1', 'js node')}The end.`.padEnd(16 * 512 - 2, '.');
  const result = await update(article, "trap '' XFSZ; ulimit -f 16");
  assert.equal(result.article, article);
  assert.match(result.said, /cannot update .*too large/);
});
