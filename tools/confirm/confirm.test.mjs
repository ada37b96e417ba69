// `tickscope confirm` against a real Chromium: it agrees where it should, and can disagree.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { commandsIn } from './commands.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'confirm-'));
after(() => rmSync(scratch, { recursive: true }));

const { tickscope, confirm } = commandsIn(scratch);

/** @param {Record<string, string>} files */
const write = (files) =>
  Object.entries(files).forEach(([name, text]) => writeFileSync(join(scratch, name), text));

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
    assert.match(said, lines[1].includes('old') ? /page +│ old\n +failure/ : /page +│ new\n$/);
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
  assert.match(said, /│ same/);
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
