// The playground as its reader has it. Each action waits for the answer that it asks for.

import assert from 'node:assert/strict';
import { browser } from '../page/browser.mjs';
import { Reader } from '../page/reader.mjs';

export class Learner extends Reader {
  async settle() {
    await this.page.waitForFunction("document.body?.ariaBusy === 'false'", { polling: 30 });
  }

  /** @param {string} selector */
  async click(selector) {
    await super.click(selector);
    await this.settle();
  }

  /** @type {(selector: string, value: string) => Promise<void>} */
  async choose(selector, value) {
    await this.page.select(selector, value);
    await this.settle();
  }

  /** @param {string} name */
  show = (name) => this.click(`#views [value=${name}]`);

  /** @type {(text: string, part?: string) => Promise<void>} Pastes over all that is there. */
  async write(text, part = 'script') {
    await this.click(`#files [value=${part}]`);
    await this.page.$eval(
      `textarea[name=${part}]`,
      (area, pasted) => {
        Object.assign(area, { value: pasted }).dispatchEvent(new Event('input'));
      },
      text,
    );
    await this.settle();
  }

  source = (part = 'script') =>
    this.page.$eval(`textarea[name=${part}]`, (area) => Reflect.get(area, 'value'));

  /** @param {string} fragment As if it were pasted into the address bar. */
  async follow(fragment) {
    await this.page.evaluate(
      `new Promise((done) => { addEventListener('hashchange', () => done()); location.hash = ${JSON.stringify(fragment)} })`,
    );
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  /** @param {string} button Gives what it copies. */
  async copyWith(button) {
    await this.page.evaluate(
      'void (navigator.clipboard.writeText = async (text) => { window.copied = text })',
    );
    await this.click(button);
    return String(await this.page.evaluate('window.copied'));
  }

  /** @type {(selector: string, text: string) => Promise<unknown>} For what comes without the reader's doing. */
  comesToShow = (selector, text) =>
    this.page.waitForFunction(
      `document.querySelector('${selector}').innerText.includes(${JSON.stringify(text)})`,
      { polling: 50 },
    );

  /** The sentence of each moment, from the present one to the end. */
  async sentences() {
    const all = [await this.sentence()];
    while ((await this.text('#place')) !== 'end') {
      await this.press('ArrowRight');
      all.push(await this.sentence());
    }
    return all;
  }
}

/**
 * The test fails if the page throws.
 * @param {import('node:test').TestContext} test
 * @param {string} url
 */
export async function visit(test, url, { width = 1280, height = 720 } = {}) {
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  await page.setViewport({ width, height });
  /** @type {string[]} */
  const errors = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  test.after(async () => {
    await page.close();
    // Firefox reports what it has refused to load as an error.
    assert.deepEqual(
      errors.filter((error) => !error.includes('Content-Security-Policy')),
      [],
    );
  });
  await page.goto(url);
  const learner = new Learner(page);
  await learner.settle();
  return learner;
}

/** @param {Record<string, string>} fields */
export const link = (fields) => `#${new URLSearchParams(fields)}`;
