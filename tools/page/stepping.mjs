// Moving through a run, on a desk and on a phone.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { program, tickscope, view } from './harness.mjs';

const quiz = program('quiz.js', readFileSync(new URL('programs/quiz.js', import.meta.url), 'utf8'));

test('stepping to the end prints what run prints, a line at a time', async (t) => {
  const reader = await view(t, [quiz]);
  const expected = tickscope('run', quiz).stdout.trimEnd().split('\n');
  assert.deepEqual(await reader.printed(), []);
  for (const index of expected.keys()) {
    await reader.press('n');
    assert.deepEqual(await reader.printed(), expected.slice(0, index + 1));
  }
  await reader.press('Home');
  assert.deepEqual(await reader.printed(), []);
});

test('the line, the stack and the queues move within a script', async (t) => {
  const reader = await view(t, [quiz]);
  await reader.press('ArrowRight', 'ArrowRight');
  assert.equal(await reader.line(), 2);
  assert.deepEqual(await reader.texts('#tasks [data-track=timer] .card b'), ['setTimeout(…, 0)']);

  await reader.press('n', 'ArrowLeft', 'ArrowLeft');
  assert.equal((await reader.texts('#checkpoints .card')).length, 1);
  await reader.press('n');
  assert.equal(await reader.line(), 5);
  assert.deepEqual(await reader.stack(), ['work', 'quiz.js']);

  await reader.press('Shift+ArrowRight');
  assert.deepEqual(await reader.stack(), []);
  assert.deepEqual(await reader.texts('#checkpoints .card b'), ['.then callback', 'resume after await']);
  assert.equal((await reader.texts('#promised .card')).length, 2);
  assert.match(await reader.text('#pending'), /at 100 ms/);
  assert.match(await reader.sentence(), /microtasks run before any task, so setTimeout\(…, 0\) \(line 2\)/);
});

test('a printed line leads to its step and its causes', async (t) => {
  const reader = await view(t, [quiz]);
  await reader.click('.print ::-p-text(second)');
  assert.equal(await reader.line(), 15);
  const { steps } = JSON.parse(tickscope('explain', '--format', 'json', quiz).stdout);
  const chain = [];
  let step = steps.find((/** @type {any} */ { output }) => output[0]?.text === 'second');
  for (; step; step = steps[step.queued_by]) chain.unshift(String(step.id));
  assert.deepEqual(await reader.texts('.cause b'), chain);

  await reader.click('#causes :nth-child(2) .cause');
  await reader.reachesFragment(`#step=${chain[1]}`);
});

test('all of a long chain of causes can be seen', async (t) => {
  const file = program(
    'chain.js',
    '(async () => { for (let i = 0; i < 30; i++) await i; console.log(1) })()',
  );
  const reader = await view(t, [file], { fragment: '#step=30.1' });
  assert.ok(await reader.isInSight('#causes :first-child .cause'));
  assert.ok(await reader.isInSight('#causes :last-child .cause'));
  await reader.click('.cause.more');
  assert.equal((await reader.texts('.cause b')).length, 31);
});

test('the fragment restores the place, and survives nonsense', async (t) => {
  const reader = await view(t, [quiz]);
  await reader.press('n', 'n', 'n', 'n');
  await reader.reachesFragment('#step=1.1');
  await reader.page.reload();
  assert.equal((await reader.printed()).at(-1), 'first');
  for (const [fragment, place] of [
    ['#step=999999', '^end'],
    ['#step=-1.x&%', '^step 0'],
  ]) {
    const other = await view(t, [quiz], { fragment });
    assert.match(await other.text('#place'), RegExp(place));
  }
});

test('play runs to the end and stops, and the scrubber moves the place', async (t) => {
  const reader = await view(t, [quiz]);
  await reader.page.select('#speed', '20');
  await reader.click('#play');
  await reader.reachesFragment('#step=end');
  assert.ok(await reader.page.$('#play[aria-pressed=false]'));
  const { left, top, height } = await reader.box('#scrubber');
  await reader.page.mouse.click(left + 1, top + height / 2);
  assert.deepEqual(await reader.printed(), []);
});

test('keys work in capitals, and after a control has been used', async (t) => {
  const reader = await view(t, [quiz]);
  await reader.page.focus('#speed');
  await reader.press('ArrowRight', 'Shift+N');
  assert.deepEqual(await reader.printed(), ['start', 'work begins']);
  assert.equal(await reader.text('#place'), 'step 0 of 8');
  assert.ok(await reader.page.$('#speed [value="1200"]:checked'));
  await reader.click('#by-time');
  await reader.press(' ');
  assert.ok(await reader.page.$('#play[aria-pressed=true]'));
  assert.ok(await reader.page.$('#by-time[aria-pressed=true]'));
});

test("the program's text stays text", async (t) => {
  const lines = ['</script><img src=x onerror=alert(1)>', '<!--<script>', '<!-- script -->', '你好 `&amp;`'];
  const source = lines.map((line) => `console.log(${JSON.stringify(line)});`);
  const reader = await view(t, [program('<b>&amp;.js', ...source)], { fragment: '#step=end' });
  assert.deepEqual(await reader.printed(), lines);
  assert.deepEqual(await reader.texts('.line'), source);
  assert.equal(await reader.text('h1'), '<b>&amp;.js');
  assert.equal(await reader.page.$('img'), null);
});

test("Node's phases are named", async (t) => {
  const file = program('phases.cjs', "setImmediate(() => console.log('a')); process.nextTick(() => {});");
  const reader = await view(t, [file, '--host', 'node26'], { fragment: '#step=1' });
  assert.deepEqual(await reader.texts('#host, #kind'), ['Node 26', 'nextTick']);
  await reader.press('Shift+ArrowRight');
  assert.deepEqual(await reader.texts('#ring .active text'), ['check']);
  assert.match(await reader.sentence(), /check phase/);
});

test('a phone shows the whole sentence with its queues, and needs no sideways scrolling', async (t) => {
  const reader = await view(t, [quiz], { fragment: '#step=1', width: 390, height: 720 });
  for (const part of ['#sentence', '#checkpoints .next', '#tasks .card', '#pending .card']) {
    assert.ok(await reader.isInSight(part), part);
  }
  assert.ok(await reader.page.evaluate('document.documentElement.scrollWidth <= 390'));
  const background = () => reader.page.evaluate('getComputedStyle(document.body).backgroundColor');
  const before = await background();
  await reader.click('#theme');
  assert.notEqual(await background(), before);
});

test('a run of 100,000 steps keeps the document small', async (t) => {
  const file = program('long.js', 'for (let i = 1; i <= 1e5; i++) queueMicrotask(() => console.log(i));');
  const reader = await view(t, [file, '--timeout', '10m'], { fragment: '#step=50000.1' });
  await reader.page.waitForSelector('.print');
  assert.equal((await reader.printed()).at(-1), '50000');
  assert.equal(await reader.text('#checkpoints .count'), '50,000');
  assert.ok(await reader.page.evaluate('document.querySelectorAll("*").length < 2000'));
  await reader.press('End');
  assert.equal((await reader.printed()).at(-1), '100000');
});
