// How many of jsdom's globals, and of their prototypes' members, the simulator supplies. A stand-in doesn't count.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';

const { TICKSCOPE = 'target/release/tickscope' } = process.env;
const { JSDOM } = createRequire(import.meta.url)('jsdom');

/** @returns {string[]} As `Node` and `Node.firstChild`. */
function namesOfJsdom() {
  const { window } = new JSDOM('', { pretendToBeVisual: true, url: 'http://localhost/' });
  const language = runInNewContext('Object.getOwnPropertyNames(globalThis)');
  /** @param {object} holder */
  const namesIn = (holder) =>
    Object.getOwnPropertyNames(holder).filter((name) => !/^(_|constructor$)/.test(name));
  // A style's members are the CSS properties.
  const hasMembers = (/** @type {string} */ name) => /^[A-Z]/.test(name) && name !== 'CSSStyleDeclaration';
  return namesIn(window)
    .filter((name) => !language.includes(name))
    .flatMap((name) => [
      name,
      ...(hasMembers(name) ? namesIn(window[name].prototype ?? {}) : []).map((it) => `${name}.${it}`),
    ]);
}

/** @param {string[]} names Runs in the simulator. */
function printMissing(names) {
  /** @param {string} path */
  function isSupplied(path) {
    const [name, member] = path.split('.');
    return name in globalThis && (!member || member in Reflect.get(globalThis, name).prototype);
  }
  console.log(JSON.stringify(names.filter((name) => !isSupplied(name))));
}

await test("the simulator supplies 95% of jsdom's names", () => {
  const names = namesOfJsdom();
  const input = `(${printMissing.toString()})(${JSON.stringify(names)})`;
  // Only Chromium's host has stand-ins.
  const missing = JSON.parse(
    execFileSync(TICKSCOPE, ['run', '--host', 'firefox', '-'], { input, encoding: 'utf8' }),
  );
  console.log(`${names.length - missing.length} of ${names.length}; missing: ${missing.join(' ')}`);
  assert.ok(missing.length <= names.length * 0.05);
});
