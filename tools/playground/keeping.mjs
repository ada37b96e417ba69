// Nothing that a reader typed is lost.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { link, visit } from './reader.mjs';
import { play, staticSite, testOnBoth } from './servers.mjs';

const MINE = "console.log('mine')";
const STORED = JSON.parse(readFileSync(new URL('stored/a4b1fcf.json', import.meta.url), 'utf8'));

testOnBoth('my program outlasts a lesson, a link, a change of host and New', async (t, url) => {
  const reader = await visit(t, url);
  await reader.click('#new');
  await reader.page.keyboard.type(MINE);
  await reader.settle();
  const own = await reader.page.$eval('select#programs', ({ value }) => value);

  await reader.choose('#programs', 'lesson=2');
  await reader.choose('#host', 'firefox');
  await reader.follow(link({ script: "console.log('theirs')" }));
  await reader.choose('#host', 'node');
  await reader.write("console.log('theirs, changed')");
  await reader.click('#new');
  assert.equal(await reader.source(), '');
  await reader.reload();
  await reader.choose('#programs', own);
  assert.deepEqual([await reader.source(), await reader.printed()], [MINE, ['mine']]);
  assert.equal((await reader.page.$$('#programs [value^=program]')).length, 2);
});

testOnBoth('after a link is copied, a reload shows what was last seen', async (t, url) => {
  const reader = await visit(t, url);
  await reader.write(MINE);
  const copied = await reader.copyWith('#share');
  await reader.choose('#programs', 'lesson=3');
  await reader.press('n', 'n');
  await reader.page.waitForFunction('/step=0\\.\\d/.test(location.hash)', { polling: 30 });
  await reader.reload();
  assert.deepEqual(await reader.printed(), ['A', 'E']);
  await reader.follow(new URL(copied).hash);
  assert.deepEqual(await reader.printed(), ['mine']);
});

testOnBoth('the links and the saved text of release a4b1fcf open whole', async (t, url) => {
  const reader = await visit(t, url + STORED.page);
  const saved = JSON.parse(STORED.localStorage['tickscope draft']);
  async function assertWhole() {
    for (const part of ['script', 'html', 'scenario']) assert.equal(await reader.source(part), saved[part]);
    assert.deepEqual(await reader.printed(), ['asked', '100% 好']);
    assert.equal(await reader.page.$eval('select#host', ({ value }) => value), 'firefox');
  }
  await assertWhole();
  await reader.follow(STORED.order);
  assert.deepEqual([await reader.printed(), await reader.text('#place')], [['immediate'], 'step 1 of 2']);
  await reader.follow(STORED.quiz);
  assert.deepEqual(await reader.texts('#pool samp'), ['immediate', 'timer']);

  await reader.page.evaluate(`void Object.assign(localStorage, ${JSON.stringify(STORED.localStorage)})`);
  await reader.page.goto(url);
  await reader.settle();
  await assertWhole();
});

test('two tabs that change one program keep both changes', async (t) => {
  const url = await staticSite(t);
  const first = await visit(t, url);
  await first.write(MINE);
  const second = await visit(t, url);
  await second.write('// second');
  await first.page.bringToFront();
  await first.write('// first');
  const titles = await first.page.$$eval('#programs [value^=program]', (all) =>
    all.map((it) => it.textContent),
  );
  assert.deepEqual(titles, ['// first', '// second']);
});

test('my text is there when play is started again, on another port', async (t) => {
  const url = await play(t);
  await (await visit(t, url)).write(MINE);
  const again = await play(t);
  assert.notEqual(new URL(again).port, new URL(url).port);
  assert.equal(await (await visit(t, again)).source(), MINE);
});

test('the static site ends a worker that no limit stops, and goes on', async (t) => {
  const reader = await visit(t, await staticSite(t));
  await reader.write("/(a+)+b/.test('a'.repeat(60))");
  assert.match(await reader.text('#status'), /ran away/);
  await reader.write(MINE);
  assert.deepEqual(await reader.printed(), ['mine']);
});
