// Errors, notices, findings and races can't be missed, and each leads to its place.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { program, tickscope, view } from './harness.mjs';

test('an error after many lines has a badge that leads to it and its stack', async (t) => {
  const file = program(
    'late.js',
    'for (let i = 0; i < 350; i++) console.log(i);',
    'function parse() { null.x }',
    'setTimeout(() => parse());',
  );
  const reader = await view(t, [file]);
  assert.deepEqual(await reader.texts('.badge'), ['1 error']);
  await reader.click('.badge[data-sort=error]');
  assert.equal(await reader.line(), 2);
  assert.match(await reader.text('.finding[open]'), /TypeError.*line 2 in parse.*line 3/);
  assert.ok(await reader.isInSight('.print[aria-current]'));
});

test('a request with no route, and a stop, have badges with their help', async (t) => {
  const file = program('lost.js', "\nfetch('/api').catch(function again() { again() });");
  const reader = await view(t, [file]);
  await reader.click('.badge[data-sort=notice]');
  assert.match(await reader.text('.finding[open]'), /line 2 no route matches GET \/api/);
  await reader.click('.badge[data-sort=stop]');
  assert.match(await reader.text('.finding[open]'), /--max-call-depth/);
});

test('a finding opens at its own moment and line, with its related places', async (t) => {
  const file = program(
    'stuck.js',
    "console.log('start');",
    'const never = new Promise(() => {});',
    'async function main() {',
    '  await never;',
    '}',
    'main();',
  );
  const reader = await view(t, [file]);
  await reader.click('.flag');
  assert.equal(await reader.line(), 4);
  assert.match(await reader.sentence(), /^Line 4 pauses/);
  assert.deepEqual(await reader.texts('[open] .place'), ['line 2 this promise stays pending']);
  assert.ok(await reader.page.$('[data-line="2"][data-mark=related]'));
});

test("a false assert is put down to the scenario's line", async (t) => {
  program('assert.scenario.toml', '', 'assert = \'document.title === "a"\'');
  const reader = await view(t, [program('assert.html', "<p></p><script>document.body.append('b')</script>")]);
  await reader.click('.badge[data-sort=error]');
  assert.deepEqual([await reader.text('#label'), await reader.line()], ["the scenario's assert", 2]);
  assert.match(await reader.text('[data-mark=current]'), /^assert/);
});

test('a failing order marks the two events that raced, with a way to each', async (t) => {
  program('race.scenario.toml', '[[route]]', 'url = "/*"', 'text = ""', 'latency = "10ms..90ms"');
  const file = program(
    'race.js',
    'let last;',
    "fetch('/old').then(() => (last = 'old'));",
    "fetch('/new').then(() => (last = 'new'));",
    "setTimeout(() => console.assert(last === 'new'), 500);",
  );
  const { outcomes } = JSON.parse(tickscope('explore', '--format', 'json', '--budget', '5m', file).stdout);
  const { schedule } = outcomes.find((/** @type {{ failed: boolean }} */ outcome) => outcome.failed);
  const reader = await view(t, [file, '--schedule', schedule]);
  assert.match(await reader.text('#race'), /GET \/new.*comes before.*GET \/old.*the run passes/);
  await reader.click('#race button:last-of-type');
  assert.equal(await reader.line(), 2);
  assert.match(await reader.text('.raced.next'), /GET \/old/);
});

test("a flaky test's page has both events, and its error leads to the assertion", async (t) => {
  const file = program(
    'order.test.cjs',
    "require('node:test')('order', async () => {",
    '  let last;',
    "  setTimeout(() => (last = 'timer'));",
    "  setImmediate(() => (last = 'immediate'));",
    '  await new Promise((done) => setTimeout(done, 200));',
    "  require('node:assert').equal(last, 'timer');",
    '});',
  );
  const [schedule = ''] = /v\d:\S+/.exec(tickscope('test', '--engine', 'simulator', file).stdout) ?? [];
  const reader = await view(t, [file, '--test', 'order', '--schedule', schedule]);
  assert.match(await reader.text('#race'), /setTimeout.*comes before.*setImmediate/);
  await reader.click('.badge[data-sort=error]');
  assert.deepEqual([await reader.text('#label'), await reader.line()], ['resume after await', 6]);
});
