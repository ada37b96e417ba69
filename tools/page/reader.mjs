// A page as its reader has it.

/** @import { KeyInput, Page } from 'puppeteer-core' */

export class Reader {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} selector The text of each match that is displayed. */
  texts(selector) {
    return this.page.$$eval(selector, (all) =>
      all.filter((it) => it.checkVisibility()).map((it) => it.textContent),
    );
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.texts(selector)).join('\n');
  }

  /** @param {string} selector */
  box(selector) {
    return this.page.$eval(selector, (it) => /** @type {DOMRect} */ (it.getBoundingClientRect().toJSON()));
  }

  /** @param {string} selector Whether no scrolling is needed to see all of the first match. */
  isInSight(selector) {
    return this.page.$eval(selector, (it) => {
      const { left, right, top, bottom } = it.getBoundingClientRect();
      const middle = (left + right) / 2;
      const ends = [top + 2, bottom - 2].map((y) => it.ownerDocument.elementFromPoint(middle, y));
      return ends.every((end) => it.contains(end)) && it.scrollHeight <= it.clientHeight + 1;
    });
  }

  /** @param {string} selector */
  click(selector) {
    return this.page.click(selector);
  }

  /** @param {string[]} keys Such as `n` or `Shift+ArrowRight`. */
  async press(...keys) {
    for (const key of keys) {
      const chord = /** @type {KeyInput[]} */ (key.split('+'));
      for (const part of chord) await this.page.keyboard.down(part);
      for (const part of chord.toReversed()) await this.page.keyboard.up(part);
    }
  }

  /** @param {string} fragment */
  async reachesFragment(fragment) {
    await this.page.waitForFunction(`location.hash === '${fragment}'`, { polling: 50 });
  }

  printed = () => this.texts('.print:not(.future) samp');
  sentence = () => this.text('#sentence');
  stack = () => this.texts('#stack b');
  line = () => this.page.$eval('[data-mark=current]', (row) => Number(row.getAttribute('data-line')));
}
