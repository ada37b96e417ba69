// Drives `tickscope view`'s page in a real browser: node --test tools/page/page.test.mjs

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { program, tickscope, view } from './harness.mjs';

/** @import { Page } from 'playwright-core' */

const quiz = program('quiz.js', readFileSync(new URL('programs/quiz.js', import.meta.url), 'utf8'));

const texts = (/** @type {Page} */ page, /** @type {string} */ selector) =>
  page.locator(selector).allTextContents();
const printed = (/** @type {Page} */ page) => texts(page, '.print:not(.future) samp');
const currentLine = (/** @type {Page} */ page) => page.getAttribute('[data-mark=current]', 'data-line');
const sentence = (/** @type {Page} */ page) => page.innerText('#sentence');

/**
 * @param {Page} page
 * @param {string[]} keys
 */
async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test('stepping to the end prints what run prints, a line at a time', async (t) => {
  const page = await view(t, [quiz]);
  const expected = tickscope('run', quiz).stdout.trimEnd().split('\n');
  assert.deepEqual(await printed(page), []);
  for (const index of expected.keys()) {
    await press(page, 'n');
    assert.deepEqual(await printed(page), expected.slice(0, index + 1));
  }
  await press(page, 'Home');
  assert.deepEqual(await printed(page), []);
});

test('the line, the stack and the queues move within a script', async (t) => {
  const page = await view(t, [quiz]);
  await press(page, 'ArrowRight', 'ArrowRight');
  assert.equal(await currentLine(page), '2');
  assert.deepEqual(await texts(page, '#tasks [data-lane=timer] .card b'), ['setTimeout(…, 0)']);

  await press(page, 'n', 'ArrowLeft', 'ArrowLeft');
  assert.equal(await page.locator('#checkpoints .card').count(), 1);
  await press(page, 'n');
  assert.equal(await currentLine(page), '5');
  assert.deepEqual(await texts(page, '#stack b'), ['work', 'quiz.js']);

  await press(page, 'Shift+ArrowRight');
  assert.deepEqual(await texts(page, '#stack b'), []);
  assert.deepEqual(await texts(page, '#checkpoints .card b'), ['.then callback', 'resume after await']);
  assert.equal(await page.locator('#promised .card').count(), 2);
  assert.match(await page.innerText('#pending'), /at 100 ms/);
  assert.match(await sentence(page), /microtasks run before any task, so setTimeout\(…, 0\) \(line 2\)/);
});

test('a printed line leads to its step and its causes', async (t) => {
  const page = await view(t, [quiz]);
  await page.click('.print:has-text("second")');
  assert.equal(await currentLine(page), '15');
  const { steps } = JSON.parse(tickscope('explain', '--format', 'json', quiz).stdout);
  const chain = [];
  let step = steps.find((/** @type {any} */ { output }) => output[0]?.text === 'second');
  for (; step; step = steps[step.queued_by]) chain.unshift(String(step.id));
  assert.deepEqual(await texts(page, '.cause b'), chain);

  await page.click('.cause >> nth=1');
  await page.waitForURL(`**/*#step=${chain[1]}`);
});

test('the fragment restores the place, and survives nonsense', async (t) => {
  const page = await view(t, [quiz]);
  await press(page, 'n', 'n', 'n', 'n');
  await page.waitForURL('**/*#step=1.1');
  await page.reload();
  assert.equal((await printed(page)).at(-1), 'first');
  for (const [fragment, place] of [
    ['#step=999999', /^end/],
    ['#step=-1.x&%', /^step 0/],
  ]) {
    const other = await view(t, [quiz], { fragment: String(fragment) });
    assert.match(await other.innerText('#place'), RegExp(place));
  }
});

test('a quiz keeps the output out of the page until it is reached', async (t) => {
  const page = await view(t, [quiz, '--quiz']);
  await press(page, 'n');
  assert.deepEqual(await texts(page, '.print samp'), ['start']);
  await page.getByRole('switch', { name: 'Quiz' }).click();
  assert.equal((await texts(page, '.print samp')).length, 9);
});

test('play runs to the end and stops; the scrubber and the timeline move the place', async (t) => {
  const page = await view(t, [quiz]);
  await page.selectOption('#speed', '60×');
  await page.click('#play');
  await page.waitForURL('**/*#step=end');
  assert.equal(await page.getAttribute('#play', 'aria-pressed'), 'false');

  await page.fill('#scrubber', '1');
  assert.deepEqual(await printed(page), ['start']);
  await page.click('#by-time');
  const width = (await page.locator('#plot').boundingBox())?.width ?? 0;
  await page.click('#plot', { position: { x: width - 20, y: 30 } });
  assert.equal(await page.textContent('#clock'), '100 ms');
});

test("the program's text stays text", async (t) => {
  const lines = ['</script><img src=x onerror=alert(1)>', '<!--<script>', '<!-- script -->', '你好 `&amp;`'];
  const source = lines.map((line) => `console.log(${JSON.stringify(line)});`);
  const page = await view(t, [program('<b>&amp;.js', source.join('\n'))], { fragment: '#step=end' });
  assert.deepEqual(await printed(page), lines);
  assert.deepEqual(await texts(page, '.line'), source);
  assert.equal(await page.innerText('h1'), '<b>&amp;.js');
  assert.equal(await page.locator('img').count(), 0);
});

test('a finding is marked on the timeline and opens at its line', async (t) => {
  const page = await view(t, [program('lost.js', "\nPromise.reject(new Error('lost'));")]);
  await page.click('.flag');
  assert.match(await page.innerText('[data-line="2"] + .finding[open]'), /unhandled-rejection/);
});

test("Node's phases are named", async (t) => {
  const file = program('phases.cjs', "setImmediate(() => console.log('a')); process.nextTick(() => {});");
  const page = await view(t, [file, '--host', 'node'], { fragment: '#step=1' });
  assert.equal(await page.innerText('#kind'), 'nextTick');
  await press(page, 'Shift+ArrowRight');
  assert.deepEqual(await texts(page, '#ring .active text'), ['check']);
  assert.match(await sentence(page), /check phase/);
});

test('a phone needs no sideways scrolling, and follows the dark setting', async (t) => {
  const page = await view(t, [quiz], { viewport: { width: 360, height: 740 }, colorScheme: 'dark' });
  assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 360);
  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  const dark = await background();
  await page.click('#theme');
  assert.notEqual(await background(), dark);
});

test('a run of 100,000 steps keeps the document small', async (t) => {
  const file = program('long.js', 'for (let i = 1; i <= 1e5; i++) queueMicrotask(() => console.log(i));');
  const page = await view(t, [file], { fragment: '#step=50000.1' });
  assert.equal((await printed(page)).at(-1), '50000');
  assert.equal(await page.textContent('#checkpoints .count'), '50,000');
  assert.ok((await page.locator('*').count()) < 2000);
  await press(page, 'End');
  assert.equal((await printed(page)).at(-1), '100000');
});
