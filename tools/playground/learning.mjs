// The page fits a projector and a phone, needs no TOML, and speaks Chinese.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { link, visit } from './reader.mjs';
import { play, testOnBoth } from './servers.mjs';

test('all that a step speaks of is in view on a projector, and the sentence and the buttons on a phone', async (t) => {
  const reader = await visit(t, `${await play(t)}#lesson=1&step=1.1`);
  for (const [width, height] of [
    [1280, 720],
    [1366, 625],
  ]) {
    await reader.page.setViewport({ width, height });
    for (const part of [
      '#sentence',
      '#source',
      '#stack .card',
      '#checkpoints',
      '#tasks .card',
      '#console',
      '#forward',
    ]) {
      assert.ok(await reader.isInSight(part), `${part} at ${width}×${height}`);
    }
    assert.deepEqual(await reader.texts('.pending, .promised'), []);
  }
  await reader.page.setViewport({ width: 390, height: 660 });
  await reader.page.evaluate('scrollTo(0, 1e4)');
  for (const part of ['#sentence', '#forward']) assert.ok(await reader.isInSight(part), part);
  assert.ok(await reader.page.evaluate('document.documentElement.scrollWidth <= 390'));
});

testOnBoth('a click on the page becomes a step, and a request is given its reply', async (t, url) => {
  const script = "go.onclick = async () => {\n  console.log(await (await fetch('/hi')).text());\n};";
  const reader = await visit(t, url + link({ html: '<p>Hello</p>\n<button id="go">Go</button>', script }));
  const button = "document.querySelector('#preview iframe').contentDocument.querySelector('button')";
  await reader.page.waitForFunction(`${button}`, { polling: 30 });
  await reader.page.evaluate(`${button}.click()`);
  await reader.settle();
  await reader.page.$eval('input[name=reply]', (field) => void (field.value = 'a "reply"'));
  await reader.click('.route button');
  assert.deepEqual(await reader.printed(), ['a "reply"']);
  await reader.click('.print');
  assert.deepEqual([await reader.line(), await reader.text('#files [aria-pressed=true]')], [2, 'Script']);
  assert.match(await reader.sentence(), /^Line 2 prints/);
});

testOnBoth("a shared program's HTML runs no script and loads nothing", async (t, url) => {
  /** @type {unknown[]} */
  const connections = [];
  const witness = createServer().on('connection', (socket) => connections.push(socket.destroy()));
  await once(witness.listen(0, '127.0.0.1'), 'listening');
  t.after(() => witness.close());
  const to = `http://127.0.0.1:${Reflect.get(Object(witness.address()), 'port')}/`;
  const html = `<meta http-equiv=refresh content="0;${to}"><link rel=preconnect href=${to}><style>@import "${to}";</style>
    <img src=${to} onerror="top.ran = 1"><iframe src=${to}></iframe><script>top.ran = 1</script>
    <a href=${to} style="background: url(${to})" onclick="top.ran = 1">last</a>`;
  const reader = await visit(t, url + link({ html, script: "console.log('<img src=x>')" }));
  const anchor = "document.querySelector('#preview iframe').contentDocument.querySelector('a')";
  await reader.page.waitForFunction(anchor, { polling: 30 });
  await reader.page.evaluate(`${anchor}.click()`);
  await reader.settle();
  assert.match(await reader.source('scenario'), /click = "body > a"/);
  assert.deepEqual(
    [connections, await reader.page.evaluate('[window.ran ?? 0, document.images.length]')],
    [[], [0, 0]],
  );
});

testOnBoth('a combinator takes few moments, and a mistake is marked with no option named', async (t, url) => {
  const reader = await visit(t, url + link({ script: 'Promise.all([1, 2, 3])', step: '0' }));
  const told = await reader.sentences();
  assert.equal(
    told.filter((it) => /starts to wait for the 3 things.*3 have already settled/.test(it)).length,
    1,
  );
  assert.equal(told.filter((it) => it.includes('only notes one result')).length, 2);

  await reader.write('1;\nconsole.log(;');
  assert.match(await reader.text('#notes'), /line 2.*SyntaxError/);
  assert.equal(await reader.text('.line[data-sort=error]'), 'console.log(;');
  await reader.write('function f() { f() } f()');
  assert.match(await reader.text('#notes'), /lacks its base case/);
  assert.doesNotMatch(await reader.text('#notes'), /--/);
});

testOnBoth('switching to Chinese keeps the lesson and the step', async (t, url) => {
  const reader = await visit(t, `${url}#lesson=15&step=1`);
  const place = await reader.page.$eval('input#scrubber', ({ value }) => value);
  await Promise.all([reader.page.waitForNavigation(), reader.page.click('#language')]);
  await reader.settle();
  assert.equal(await reader.page.title(), 'tickscope 演练场');
  assert.match(await reader.text('#point'), /逐个等待请求/);
  assert.equal(await reader.text('#label'), 'GET /api/weather 的响应 #1');
  assert.equal(await reader.page.$eval('input#scrubber', ({ value }) => value), place);
  await reader.show('orders');
  assert.match(await reader.text('#comparison'), /任务最多迟到/);
});
