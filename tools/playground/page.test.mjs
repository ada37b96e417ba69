// Uses the playground as a learner would, on the static site and from `tickscope play`: see tools/checks/playground.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { browser } from '../page/browser.mjs';
import { play, staticSite } from './servers.mjs';

const QUIZ = "setTimeout(() => console.log('timer')); queueMicrotask(() => console.log('micro'));";
/** In the page: the stepper's document. */
const STEPPER = "document.querySelector('#steps iframe:not(.loading)')?.contentDocument";

/**
 * @param {import('node:test').TestContext} t
 * @param {string} url
 */
async function visit(t, url) {
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  await page.setViewport({ width: 1440, height: 900 });
  t.after(() => page.close());
  await page.goto(url);
  const until = (/** @type {string} */ condition) => page.waitForFunction(condition, { polling: 50 });
  const texts = (/** @type {string} */ selector, root = 'document') =>
    `[...(${root}?.querySelectorAll('${selector}') ?? [])].map((it) => it.textContent).join('|')`;
  return {
    page,
    /** @type {(selector: string, text: string, root?: string) => Promise<unknown>} */
    shows: (selector, text, root) => until(`${texts(selector, root)}.includes(${JSON.stringify(text)})`),
    prints: (/** @type {string[]} */ ...lines) =>
      until(`${texts('.print samp', STEPPER)} === ${JSON.stringify(lines.join('|'))}`),
    /** @param {string} text */
    async type(text) {
      await page.$eval('textarea', (area) => (area.focus(), area.select()));
      await page.keyboard.type(text);
    },
    /** @type {(selector: string, text?: string) => Promise<unknown>} */
    clickInStepper: (selector, text = '') =>
      page.evaluate(
        `[...${STEPPER}.querySelectorAll('${selector}')].find((it) => it.textContent.includes('${text}')).click()`,
      ),
  };
}

for (const [name, serve] of Object.entries({ 'the static site': staticSite, play })) {
  test(`${name}: edit, run, reload, answer the quiz, and survive a runaway`, async (t) => {
    const { page, shows, prints, type, clickInStepper } = await visit(t, await serve(t));
    await prints('1', '4', '3', '2');
    await type('null.x');
    await shows('#marks .error', 'Cannot read properties of null');
    await type(QUIZ);
    await prints('micro', 'timer');
    await page.reload();
    await prints('micro', 'timer');

    await page.click('#views [value=quiz]');
    await shows('#console', 'What is next?', STEPPER);
    await clickInStepper('#guess');
    for (const line of ['timer', 'micro']) await clickInStepper('#pool button', line);
    await shows('#verdict', 'microtasks run before any task', STEPPER);

    await page.click('#views [value=steps]');
    await type("console.log('before'); while (true);");
    await shows('.badge', 'stopped', STEPPER);
    await prints('before');
    await type("console.log('after')");
    await prints('after');
  });

  test(`${name}: a shared link has the program as text, the step, the other orders and the hosts`, async (t) => {
    const script =
      "console.log('<img src=x onerror=alert(1)>'); setImmediate(() => console.log('i')); setTimeout(() => console.log('t'))";
    const link = new URLSearchParams({ script, host: 'node', step: '1' });
    const { page, shows, prints } = await visit(t, `${await serve(t)}#${link}`);
    await prints('<img src=x onerror=alert(1)>', 't', 'i');
    await shows('#place', 'step 1 of 2', STEPPER);
    assert.equal(await page.evaluate(`document.images.length + ${STEPPER}.images.length`), 0);

    await page.click('#views [value=hosts]');
    await shows('#hosts', 'The hosts differ');
    await page.click('#views [value=orders]');
    await shows('#orders', 'Outcomes: 2');
    await page.click('#orders article:last-child button');
    await prints('<img src=x onerror=alert(1)>', 'i', 't');

    await page.click('#language');
    await shows('#views', '其他顺序');
    await shows('h2', '调用栈', STEPPER);
    await prints('<img src=x onerror=alert(1)>', 'i', 't');
  });
}

test('the static site ends a worker that no limit stops, and keeps what it had', async (t) => {
  const link = new URLSearchParams({ script: "console.log('kept')" });
  const { shows, prints, type } = await visit(t, `${await staticSite(t)}#${link}`);
  await prints('kept');
  await type("/(a+)+b/.test('a'.repeat(60))");
  await shows('#status', 'ran away');
  await prints('kept');
  await type("console.log('again')");
  await prints('again');
});

test('play runs a file again when what it imports is saved', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'tickscope-play-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'main.mjs'), "import word from './word.mjs'; console.log(word)");
  writeFileSync(join(folder, 'word.mjs'), "export default 'old'");
  const { prints } = await visit(t, await play(t, join(folder, 'main.mjs')));
  await prints('old');
  writeFileSync(join(folder, 'word.mjs'), "export default 'new'");
  await prints('new');
});
