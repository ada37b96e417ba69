// Every sentence is true.

import assert from 'node:assert/strict';
import { link, visit } from './reader.mjs';
import { testOnBoth } from './servers.mjs';

const EITHER = "setTimeout(() => console.log('timer'));\nsetImmediate(() => console.log('immediate'));";

testOnBoth('promises, throws, counts and queues are told as they are', async (t, url) => {
  const reader = await visit(
    t,
    url + link({ script: 'async function f() { return Promise.resolve(1) }\nf();' }),
  );
  assert.deepEqual(await reader.texts('.promise b'), ['f(…)', 'Promise.resolve(…)']);

  await reader.follow(
    link({ script: 'Promise.resolve().then(() => {\n\n  throw 1;\n}).catch(() => {});', step: '1.1' }),
  );
  assert.equal(await reader.line(), 3);
  assert.match(await reader.sentence(), /callback throws at line 3/);

  await reader.write(
    "for (let i = 0; i < 60; i++) fetch('/' + i).catch(() => {});\nsetTimeout(() => null.x, 999);",
  );
  assert.deepEqual(await reader.texts('.badge:not([data-sort=finding])'), ['1 error', '60 notes']);
  await reader.write('for (let i = 0; i < 60; i++) setTimeout(() => { throw new Error(i % 55) });');
  assert.deepEqual(await reader.texts('.badge'), ['60 errors']);

  const worker = 'new Worker(URL.createObjectURL(new Blob(["queueMicrotask(() => {})"])))';
  await reader.follow(link({ script: worker, step: '3' }));
  assert.deepEqual(await reader.texts('#checkpoints .card b'), ['queueMicrotask callback']);
  assert.match(await reader.text('#checkpoints h3'), /^worker 1.*microtasks/);
});

testOnBoth('Hosts says when one fails, and when none can start', async (t, url) => {
  const reader = await visit(t, url + link({ script: 'console.log(1); document.title', hosts: '' }));
  assert.equal(await reader.text('#comparison > p'), 'The program fails in Node 20 and Node 26.');
  await reader.write('console.log(');
  assert.equal(await reader.text('#comparison > p'), "The program can't start in any host.");
  await reader.write('console.log(1)');
  assert.match(await reader.text('#comparison > p'), /every host prints the same/);
});

testOnBoth('any legal order is right, and another order starts where it parts', async (t, url) => {
  const reader = await visit(t, url + link({ script: EITHER, host: 'node' }));
  await reader.press('q');
  await reader.settle();
  for (const line of ['immediate', 'timer']) await reader.click(`#pool ::-p-text(${line})`);
  assert.match(await reader.text('#verdict'), /^Right/);

  await reader.show('orders');
  assert.match(await reader.text('#comparison'), /Outcomes: 2.*at most 4 ms late/s);
  assert.doesNotMatch(await reader.text('#comparison'), /--/);
  await reader.click('#comparison article:last-of-type button');
  assert.match(await reader.text('#race'), /setImmediate.*comes before.*setTimeout.*usual order/);
  assert.deepEqual([await reader.text('#label'), await reader.printed()], ['setImmediate', []]);
});

testOnBoth(
  "a lesson's quiz has no answer in sight, and lessons 4 and 11 show their point",
  async (t, url) => {
    const reader = await visit(t, url);
    for (const lesson of [1, 2, 3, 8, 12, 13, 16]) {
      await reader.follow(`#lesson=${lesson}&quiz`);
      assert.ok(
        await reader.isInSight('#pool li:last-child'),
        `lesson ${lesson}: ${await reader.text('#quiz, #status')}`,
      );
      assert.doesNotMatch(await reader.source(), /Output/);
      assert.deepEqual(
        await reader.texts('.print, .finding, .badge, #point, #timeline'),
        [],
        `lesson ${lesson}`,
      );
    }
    await reader.press('n', 'n', 'n', 'n');
    assert.deepEqual(await reader.texts('.finding'), []);
    await reader.press('End');
    assert.match(await reader.text('.finding'), /async-for-each/);

    for (const lesson of [4, 11]) {
      await reader.choose('#programs', `lesson=${lesson}`);
      assert.match(await reader.text('#comparison > p'), /^The hosts print different things/);
    }
  },
);

testOnBoth('Embed works, or is not offered', async (t, url, isStatic) => {
  const reader = await visit(t, url + link({ script: "console.log('framed')" }));
  assert.equal((await reader.texts('#embed')).length, Number(isStatic));
  if (!isStatic) return;
  const markup = await reader.copyWith('#embed');
  await reader.page.evaluate(`document.querySelector('main').innerHTML = ${JSON.stringify(markup)}`);
  await reader.page.waitForFunction(
    "frames[0]?.document.querySelector('.print samp')?.textContent === 'framed'",
  );
});
