// This function's text runs inside the engine under test, after test262's harness. It prints a line for each test.

/** @import { Test } from './tests.mjs' */

/**
 * Tests break built-ins on purpose, so this keeps the ones that it needs and uses no others.
 * @param {Test[]} tests
 * @param {boolean} follows The one test is the rest of this script, which ends by calling `$RAN`.
 */
export function drive(tests, follows) {
  const { log } = console;
  // oxlint-disable-next-line no-eval -- A test that doesn't parse must not stop the others.
  const [evaluate, later] = [eval, setTimeout];
  const global = /** @type {any} */ (globalThis);
  /** @param {number} index */
  function begin(index) {
    if (index === tests.length) return;
    const { code, isAsync, url, error: expected } = tests[index];
    let isOver = false;
    /** @param {any} [error] */
    const end = (error) => {
      if (isOver) return;
      isOver = true;
      const name = error?.name ?? error?.constructor?.name;
      const passed = expected ? name === expected : error === undefined;
      log(passed ? '@pass' : `@fail ${name}: ${error?.message}`);
      later(() => begin(index + 1), 10);
    };
    global.$DONE = (/** @type {unknown} */ error) => end(error || undefined);
    later(() => end({ name: 'Timeout', message: 'the test never ended' }), 5000);
    const ran = () => isAsync || end();
    try {
      if (url) return void import(url).then(ran, end);
      if (follows) return void (global.$RAN = ran);
      evaluate(code);
      ran();
    } catch (error) {
      end(error ?? {});
    }
  }
  begin(0);
}

/** The harness builds a million code points one by one for each test of a property. This cuts them from one string. */
export function buildStringsQuickly() {
  const chunk = (/** @type {number} */ start) => Array.from({ length: 0x400 }, (_, index) => start + index);
  /** @type {string[]} */
  const chunks = [];
  /** @type {(first: number, last: number) => string} */
  function range(first, last) {
    const parts = [];
    for (let start = first - (first % 0x400); start <= last; start += 0x400) {
      const text = (chunks[start / 0x400] ??= String.fromCodePoint(...chunk(start)));
      const width = text.length / 0x400;
      parts.push(text.slice(Math.max(0, first - start) * width, (last - start + 1) * width));
    }
    return parts.join('');
  }
  /** @param {{ loneCodePoints: number[], ranges: [number, number][] }} set */
  const buildString = ({ loneCodePoints, ranges }) =>
    String.fromCodePoint(...loneCodePoints) + ranges.map(([first, last]) => range(first, last)).join('');
  if ('buildString' in globalThis) Object.assign(globalThis, { buildString });
}
