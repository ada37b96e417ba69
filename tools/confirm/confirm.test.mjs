// `tickscope confirm` against a real Chromium: it agrees where it should, and can disagree.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { TICKSCOPE } from '../record/browser.mjs';
import { BROWSER, commandsIn, scratchFolder } from './commands.mjs';

const { folder, write, tickscope, confirm } = scratchFolder();
/** True in a browser alone. */
const HAS_LAYOUT = "(document.body.append('x'), document.body.offsetHeight > 0)";

test('each outcome of a race is confirmed', async () => {
  write({
    'search.html': `<input><p></p><script>
      oninput = async ({ target }) => {
        const text = await (await fetch('https://api.example/search', { method: 'PUT', body: target.value })).text();
        console.log({ shown: (document.querySelector('p').textContent = text) });
      };
    </script>`,
    'search.scenario.toml': `assert = "document.querySelector('p').textContent === 'new'"
      step = [{ type = { into = "input", text = "ab" } }]
      route = [{ url = "/search", latency = "20ms..400ms", replies = [{ text = "old" }, { text = "new" }] }]`,
  });
  const { outcomes } = JSON.parse((await tickscope('explore', 'search.html', '--format', 'json')).stdout);
  assert.equal(outcomes.length, 2);
  for (const { schedule, lines } of outcomes) {
    const { status, said } = await confirm('search.html', '--schedule', schedule);
    assert.equal(status, 0, said);
    assert.match(
      said,
      lines[1].includes('old') ? /page +│ old\n +failure[^]*was reproduced/ : /page +│ new\n$/,
    );
  }
});

test('what only layout decides is a disagreement', async () => {
  write({
    'wide.html': `<p>text</p><script>
      const isWide = document.querySelector('p').offsetHeight > 0;
      console.log('same', new Error('any stack'));
      console.log((document.title = document.body.textContent = isWide ? 'laid out' : 'flat'));
      console.assert(isWide);
    </script>`,
  });
  const { status, said } = await confirm('wide.html', '--tries', '1');
  assert.equal(status, 1, said);
  for (const aspect of ['printed', 'page', 'title'])
    assert.match(said, RegExp(`${aspect} [^]*- flat\\n +\\+ laid out`));
  assert.match(said, /failure .*\n +- Assertion failed/);
  assert.match(said, /│ same[^]*The failure was not reproduced/);
});

test('the page reaches no server but the scenario', async () => {
  let reached = 0;
  const server = createServer((_, response) => response.end()).on('connection', () => reached++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const code = `for (const scheme of ['http', 'https'])
    await fetch(scheme + '://127.0.0.1:${port}/', { mode: 'no-cors' }).catch(() => console.log('no network'))`;
  const { status, said } = await confirm('-e', code);
  server.close();
  assert.deepEqual({ status, reached }, { status: 0, reached: 0 }, said);
});

test('source that needs a build is not called a disagreement', async () => {
  write({ 'typed.ts': 'const one: number = 1; console.log(one)' });
  const { status, said } = await confirm('typed.ts');
  assert.equal(status, 2, said);
  assert.match(said, /can't run \/typed.ts as it is/);
});

for (const [name, code, words] of /** @type {const} */ ([
  [
    'calls that hold an error',
    `for (const n of ${HAS_LAYOUT} ? 'ba' : 'ab') console.log(n, new Error())`,
    /\+ [ab] .?Error/,
  ],
  [
    'calls that hold a node',
    `for (const n of ${HAS_LAYOUT} ? 'ba' : 'ab') console.log(n, document.body)`,
    /\+ [ab] <body/,
  ],
  ['two different errors', `throw new Error(${HAS_LAYOUT} ? 'a' : 'b')`, /The failure was not reproduced/],
  [
    'a late failure',
    `const is = ${HAS_LAYOUT}; setTimeout(() => { if (is) throw 1 }, 3000)`,
    /Only the browser failed/,
  ],
])) {
  test(`${name} can't hide a difference`, async () => {
    const { status, said } = await confirm('-e', code, '--tries', '1');
    assert.equal(status, 1, said);
    assert.match(said, words);
  });
}

test('a failure is reproduced even if something else differs', async () => {
  const { status, said } = await confirm('-e', `console.log(${HAS_LAYOUT}); null.x`, '--tries', '1');
  assert.equal(status, 1, said);
  assert.match(said, /not confirmed[^]*The failure was reproduced/);
});

test('the date, a script with no referrer and a redirect are no disagreement', async () => {
  write({
    'true.html': `<meta name="referrer" content="no-referrer"><script src="https://cdn.test/lib.js"></script><p><script>
      document.querySelector('p').append(new Date().getFullYear());
      fetch('https://api.test/old').then(async (it) => console.log(lib, it.url, await it.text(), new Error('same')));
    </script>`,
    'true.scenario.toml': `route = [
      { url = "https://cdn.test/lib.js", headers = { content-type = "text/javascript" }, text = "var lib = 1" },
      { url = "https://api.test/old", status = 302, headers = { location = "/new" } },
      { url = "https://api.test/new", text = "ok" },
    ]`,
  });
  const { status, said } = await confirm('true.html');
  assert.equal(status, 0, said);
  assert.match(said, /1 https:\/\/api.test\/new ok[^]*2025/);
});

test('the page starts as the scenario says', async () => {
  write({
    'start.html': `<label>Note <input></label><script>
      oninput = ({ target }) => console.log(target.value, shim, new Date().getFullYear(), localStorage.a, document.cookie);
    </script>`,
    'shim.js': 'var shim = "shim"',
    'state.json': JSON.stringify({
      cookies: [{ name: 'b', value: '2', domain: 'localhost', path: '/', expires: -1 }],
      origins: [{ origin: 'http://localhost', localStorage: [{ name: 'a', value: '1' }] }],
    }),
    'start.scenario.toml': `date = "2031-03-01T12:00:00Z"
      init = "shim.js"
      storage_state = "state.json"
      step = [{ fill = { into = "label=Note", text = "note" } }]`,
  });
  const { status, said } = await confirm('start.html');
  assert.equal(status, 0, said);
  assert.match(said, /note shim 2031 1 b=2/);
});

test("the next browser is tried if one won't start", async () => {
  write({ 'broken/chromium': '#!/bin/sh\necho tried >"$0.log"; exit 1' });
  const PATH = [join(folder, 'broken'), process.env.PATH].join(delimiter);
  const { status, said } = await commandsIn(folder, { ...process.env, PATH }).tickscope('confirm', '-e', '1');
  assert.equal(status, 0, said);
  assert.deepEqual(readdirSync(join(folder, 'broken')).sort(), ['chromium', 'chromium.log']);
});

test('SIGTERM leaves no browser and no profile', async () => {
  const TMPDIR = join(folder, 'tmp');
  mkdirSync(TMPDIR);
  const args = ['confirm', '-e', 'setTimeout(() => console.log(1), 25000)', ...BROWSER];
  const child = spawn(TICKSCOPE, args, { env: { ...process.env, TMPDIR }, stdio: 'ignore' });
  const closed = once(child, 'close');
  const processes = () =>
    execFileSync('ps', ['-ww', '-eo', 'args'], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.includes(TMPDIR));
  while (child.exitCode === null && !processes().some((line) => line.includes('renderer'))) await sleep(100);
  child.kill('SIGTERM');
  assert.deepEqual(await closed, [143, null]);
  for (let tries = 0; tries < 50 && processes().length; tries++) await sleep(100);
  assert.deepEqual([processes(), readdirSync(TMPDIR)], [[], []]);
});
