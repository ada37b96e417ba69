// What the page says of everyday code is what happened.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { program, view } from './harness.mjs';

test('a function that awaits is off the stack', async (t) => {
  const file = program(
    'sleep.js',
    'const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));',
    'async function main() { await sleep(100) }',
    'main();',
  );
  const reader = await view(t, [file], { fragment: '#step=1.1' });
  assert.deepEqual(await reader.stack(), ['setTimeout(…, 100)']);
  assert.match(await reader.sentence(), /fulfils the promise sleep\(…\)/);
});

test('an async function ends at its end, its return or its throw', async (t) => {
  for (const [last, line, words] of /** @type {const} */ ([
    ['0;', 5, /ends at line 5/],
    ['return 1;', 4, /ends at line 4, which fulfils .* with 1/],
    ['throw 1;', 4, /throws at line 4, which rejects/],
  ])) {
    const file = program(
      'ends.js',
      '',
      'async function f() {',
      'await 0;',
      last,
      '}',
      'f().catch(() => {});',
    );
    const reader = await view(t, [file], { fragment: '#step=1.1' });
    assert.deepEqual([await reader.line(), await reader.stack()], [line, ['f', 'resume after await']]);
    assert.match(await reader.sentence(), words);
  }
});

test('a .catch on a rejected promise is queued at once', async (t) => {
  const reader = await view(t, [program('caught.js', "Promise.reject('no').catch(() => {});")], {
    fragment: '#step=0.2',
  });
  assert.match(await reader.sentence(), /\.catch on a promise that has already settled/);
  assert.deepEqual(await reader.texts('#machine .panel:not(.stack) .card b'), ['.catch callback']);
});

test('a microtask that never runs has one card', async (t) => {
  const file = program(
    'crash.cjs',
    'const { promise, resolve } = Promise.withResolvers();',
    'promise.then(() => {}); Promise.resolve().then(() => {});',
    "resolve(); throw new Error('oops');",
  );
  const reader = await view(t, [file, '--host', 'node26'], { fragment: '#step=end' });
  assert.deepEqual(await reader.texts('#checkpoints .card b'), ['.then callback', '.then callback']);
  assert.deepEqual(await reader.texts('#promised .card'), []);
  assert.match(await reader.sentence(), /error ends the process/);
});

test('a run that is stopped ends in the step that was running', async (t) => {
  const loop = program('loop.js', 'setTimeout(() => {', '  while (true) {}', '});');
  const looping = await view(t, [loop, '--timeout', '6s'], { fragment: '#step=end' });
  assert.deepEqual(await looping.texts('#place, #label, #tasks .card'), ['setTimeout(…, 0)', 'step 1 of 1']);
  assert.match(await looping.sentence(), /never finishes/);

  const recursing = await view(t, [program('deep.js', '', 'function f() { f() }', 'f();')], {
    fragment: '#step=0.1',
  });
  assert.deepEqual([await recursing.line(), (await recursing.stack())[0]], [2, 'f']);
  assert.match(await recursing.sentence(), /calls nested more than/);

  const exiting = await view(t, [program('exit.cjs', 'process.exit(3)'), '--host', 'node'], {
    fragment: '#step=0.1',
  });
  assert.match(await exiting.sentence(), /process\.exit\(3\)/);
});

test("a real click's causes go back to the input and the script", async (t) => {
  program('click.scenario.toml', '[[input]]', 'at = "50ms"', 'click = "#b"');
  const file = program(
    'click.html',
    '<button id=b>b</button>',
    "<script>b.onclick = () => console.log('hit')</script>",
  );
  const reader = await view(t, [file]);
  await reader.click('.print');
  assert.match(
    await reader.text('.cause'),
    /^1<script>.*\nclick on #bclick\.scenario\.toml:3\n\d+onclick handler/,
  );
});

test('a promise shows its name, state, value and waiters', async (t) => {
  const file = program(
    'promises.js',
    "const tea = new Promise((resolve) => setTimeout(resolve, 5, 'green'));",
    'tea.then(() => { throw new TypeError("cold") }).catch(() => {});',
  );
  const reader = await view(t, [file], { fragment: '#step=1' });
  assert.match(await reader.text('.promise'), /^tealine 1pending→ \.then callback \(line 2\)\n/);
  await reader.press('End');
  assert.deepEqual(await reader.texts('.state'), [
    'fulfilled"green"',
    'rejectedTypeError: cold',
    'fulfilledundefined',
  ]);
});
