// The timeline's bars lead to their steps.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { program, view } from './harness.mjs';

/** Room that the plot keeps at each side. */
const MARGIN = 8;

test('a click on a short task or on its wait goes to that task, and a tooltip names it', async (t) => {
  const file = program(
    'bars.js',
    'setTimeout(() => queueMicrotask(() => {}), 100);',
    'setTimeout(() => {}, 400);',
    'scheduler.postTask(() => {}, { delay: 101 });',
  );
  const reader = await view(t, [file]);
  await reader.click('#by-time');
  const plot = await reader.box('#plot');
  for (const [track, share, ms, label] of /** @type {const} */ ([
    ['timer', 0.25, 100, 'setTimeout(…, 100)'],
    ['microtask', 0.5, 100, 'queueMicrotask'],
    ['scheduler', 0.5, 100, 'scheduler.postTask'],
    ['timer', 0.75, 100, 'setTimeout(…, 400)'],
    ['timer', 0.25, 10, 'setTimeout(…, 100)'],
  ])) {
    const band = await reader.box(`#track-names [data-track=${track}]`);
    await reader.page.mouse.click(
      plot.left + MARGIN + (plot.width - 2 * MARGIN) * (ms / 400),
      band.top + band.height * share,
    );
    assert.ok((await reader.text('#label')).startsWith(label), `${track} at ${ms} ms`);
    assert.ok((await reader.page.$eval('#plot', (it) => it.getAttribute('title')))?.includes(label));
  }
});

test('the names on a stack across files are whole, with their lines', async (t) => {
  program('a-module-with-a-long-name.mjs', 'export function loadCustomerRecord() { console.log(1) }');
  const file = program(
    'main.mjs',
    "import { loadCustomerRecord } from './a-module-with-a-long-name.mjs';",
    'loadCustomerRecord();',
  );
  const reader = await view(t, [file]);
  await reader.press('n');
  assert.deepEqual(await reader.texts('#stack .frame > *'), [
    'loadCustomerRecord',
    'a-module-with-a-long-name.mjs:1',
  ]);
  assert.ok(
    await reader.page.$eval(
      '#stack b',
      (name) => name.scrollWidth <= name.clientWidth && name.clientHeight < 24,
    ),
  );
});
