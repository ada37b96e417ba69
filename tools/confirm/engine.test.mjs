// Chromium as the engine of `explore`.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { BROWSER, scratchFolder } from './commands.mjs';

const { folder, write, tickscope, confirm, explore } = scratchFolder();

/** @type {(listener: import('node:http').RequestListener, t: import('node:test').TestContext) => Promise<string>} */
async function serve(listener, t) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  return `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
}

/** @param {any} report */
const raceOf = (report) => report.outcomes.find((/** @type {any} */ it) => it.failed).race;

test("a server's page is searched with its back end, and the token replays", async (t) => {
  let reached = 0;
  const other = await serve((_, response) => response.end(`${++reached}`), t);
  const page = `<input><p></p><script>
    fetch('${other}').catch(() => {});
    oninput = async ({ target }) => {
      const { hits, key } = await (await fetch('/search?q=' + target.value)).json();
      document.querySelector('p').textContent = hits;
      localStorage.key = key;
    };
  </script>`;
  const address = await serve(({ url = '' }, response) => {
    if (url === '/') response.setHeader('content-type', 'text/html').end(page);
    else
      response.end(JSON.stringify({ hits: `<b>for ${url.split('=')[1]}`, key: ['hunter', 'two'].join('') }));
  }, t);
  write({
    'live.toml': `assert = "document.querySelector('p').textContent === '<b>for ab'"
      step = [{ type = { into = "input", text = "ab" } }]`,
  });
  const target = [address, '--scenario', 'live.toml'];
  const { status, said, report } = await explore(...target, '--max-runs', '6', '--reset', 'echo >>resets');
  assert.deepEqual([status, report?.engine, report?.complete, reached], [1, 'real', false, 0], said);
  const { first, second, control, passes } = raceOf(report);
  assert.deepEqual(
    [first.label, second.label, first.site.line],
    ['response to GET /search?q=ab', 'response to GET /search?q=a', 4],
  );
  assert.ok(readFileSync(join(folder, 'resets'), 'utf8').length > report.runs);
  assert.match(said, /--allow-origin/);
  assert.doesNotMatch(said, /huntertwo/);

  assert.match((await confirm(...target, '--schedule', control)).said, /^replayed[^]*The run fails/m);
  const passing = await confirm(...target, '--schedule', passes, '--allow-origin', other);
  assert.match(passing.said, /The run passes/);
  assert.equal(reached, 1);

  const { stdout } = await tickscope('view', ...target, '--schedule', control, '-o', '-', ...BROWSER);
  assert.match(
    stdout,
    /class="fails">fails<\/span><\/h2><img[^]*q=ab[^]*class="passes">passes<\/span><\/h2><img/,
  );
  assert.doesNotMatch(stdout, /<b>/);
});

test('a timer races with a response, and neither is waited for', async () => {
  write({
    'slow.html': `<script>
      const late = new Promise((resolve) => setTimeout(resolve, 8000, 'timeout'));
      Promise.race([late, fetch('/a').then(() => 'answer')]).then((it) => console.log(it, performance.now() > 1000));
    </script>`,
    'slow.scenario.toml': 'route = [{ url = "/a", latency = "2s..9s" }]',
  });
  const { said, report } = await explore('slow.html', '--engine', 'real');
  const lines = report?.outcomes.map((/** @type {any} */ it) => it.lines);
  assert.deepEqual(lines, [['answer true'], ['timeout true']], said);
});

test("the browser's own time limits keep to the virtual clock", async () => {
  write({
    'limits.html': `<script>
      for (const [url, ms] of [['/quick', 100], ['/slow', 20000]]) {
        const request = Object.assign(new XMLHttpRequest(), { timeout: ms });
        request.onload = request.onabort = request.ontimeout = ({ type }) => console.log(url, type);
        request.open('GET', url);
        request.send();
        fetch(url, { signal: AbortSignal.timeout(ms + 50) }).then((it) => it.status, (it) => it.name).then(console.log);
      }
      for (const end = Date.now() + 300; Date.now() < end; );
    </script>`,
    'limits.scenario.toml':
      'route = [{ url = "/quick", latency = "20ms" }, { url = "/slow", latency = "25s" }]',
  });
  const { said, report } = await explore(
    'limits.html',
    '--engine',
    'real',
    '--until',
    '30s',
    '--max-runs',
    '1',
  );
  assert.deepEqual(report?.outcomes[0].lines, ['/quick load', '200', '/slow timeout', 'TimeoutError'], said);
});

test('a scenario that navigates goes to the browser, and a time makes no other ending', async () => {
  write({
    'site/index.html': '<button onclick="localStorage.n = 1">Add</button>',
    'site/about/index.html': `<p></p><aside>a</aside><script>
      sessionStorage.loads = +(sessionStorage.loads ?? 0) + 1;
      document.querySelector('p').innerText = 'n ' + localStorage.n + ', loads ' + sessionStorage.loads + '\\nat ' + performance.now();
    </script>`,
    'site.toml': `ignore = ["aside", "storage"]
      step = [{ click = 'role=button[name="Add"]' }, { goto = "/about/" }, { reload = true }]`,
  });
  const { status, said, report } = await explore('site', '--scenario', 'site.toml');
  assert.equal(status, 0, said);
  const { text, storage } = report.outcomes[0].ending;
  assert.deepEqual([text, storage], ['n 1, loads 2\nat #', {}]);
});

test('a failure that does not come again is not reported', async (t) => {
  let loads = 0;
  const address = await serve((_, response) => {
    response.setHeader('content-type', 'text/html').end(`<script>if (${loads++ === 0}) throw 1</script>`);
  }, t);
  const { status, said } = await explore(address);
  assert.equal(status, 0, said);
  assert.match(said, /failed in one run and passed in another/);
  assert.match(said, /isn't reset between orders/);
});

test('a step that was never made is no pass', async () => {
  write({
    'never.html': '<p>Hello<script>console.error("broken")</script>',
    'never.scenario.toml': 'step = [{ click = "button", after = "9s" }]',
  });
  const { status, said } = await explore('never.html', '--engine', 'real', '--until', '5s');
  assert.equal(status, 2, said);
  assert.match(said, /--until/);
  const waited = await explore('never.html', '--engine', 'real');
  assert.equal(waited.status, 1, waited.said);
  assert.match(waited.report.outcomes[0].failure.help, /stderr is: broken\n[^]*Hello/);
});
