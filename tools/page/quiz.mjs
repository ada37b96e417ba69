// The quiz gives nothing away, and grades a guess.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { program, view } from './harness.mjs';

const file = program(
  'guess.js',
  'setTimeout(() => { // secret',
  "  console.log('timer') });",
  "new Promise((_, no) => setTimeout(no, 9)).then(() => {}).catch(() => console.log('catch'));",
  "queueMicrotask(() => console.log('micro'));",
  '// Output: secret',
);

test('a quiz hides the output, the comments and how a promise will settle, whatever the address', async (t) => {
  const reader = await view(t, [file, '--quiz'], { fragment: '#step=1' });
  assert.deepEqual(await reader.texts('#promised .card b'), ['.then callback', '.catch callback']);
  await reader.page.evaluate('location.hash = "#step=1.1"');
  await reader.reachesFragment('#step=1.1&quiz');
  assert.deepEqual(await reader.texts('.print samp'), ['micro']);
  assert.doesNotMatch(await reader.text('main'), /secret/);
  await reader.click('#views [value=steps]');
  assert.equal((await reader.texts('.print samp')).length, 3);
  assert.match(await reader.text('#source'), /Output: secret/);
});

/**
 * @param {Awaited<ReturnType<typeof view>>} reader
 * @param {string[]} lines
 */
async function guess(reader, ...lines) {
  await reader.click('#start-over');
  for (const line of lines) await reader.click(`#pool ::-p-text(${line})`);
  return (await reader.text('#verdict')).trim();
}

test('a guess is graded, with the first mistake and its reason', async (t) => {
  const reader = await view(t, [file, '--quiz']);
  assert.equal(await guess(reader, 'micro', 'timer', 'catch'), 'Right.');
  assert.match(
    await guess(reader, 'timer', 'micro', 'catch'),
    /^Line 1 .*microtasks run before any task.*timer comes later/,
  );
  await reader.click('#verdict button');
  assert.deepEqual(await reader.printed(), ['micro']);
});

test('any legal order is right, on a page that did not open as a quiz', async (t) => {
  const race = program(
    'either.cjs',
    "setTimeout(() => console.log('timer'));",
    "setImmediate(() => console.log('immediate'));",
  );
  const reader = await view(t, [race, '--host', 'node']);
  await reader.press('q');
  assert.match(await guess(reader, 'immediate', 'timer'), /^Right: that order is legal too/);
});
