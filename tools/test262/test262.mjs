#!/usr/bin/env node
// Runs test262's `language/` and `built-ins/`, and compares the failures with `expected-failures.txt`.
//
// Starting an engine costs more than most tests do. So tests first share one, each as the body of a function. One that
// fails there runs again alone, as a script, and only that result counts.
import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { TICKSCOPE } from '../record/browser.mjs';
import { buildStringsQuickly, drive } from './driver.mjs';
import { testsIn } from './tests.mjs';

/** @import { Test } from './tests.mjs' */

const USAGE = `usage: test262.mjs CHECKOUT [--only REGEX] [--skip REGEX] [--failures] [--strict] [--node BINARY] [--update]
--failures runs only the expected failures, and --strict runs in strict mode all that can.
--node runs the tests in that Node, and not in tickscope. --update rewrites the list for the tests that ran.`;
const LIST = new URL('expected-failures.txt', import.meta.url);
const BATCH = 250;
/** A test that an earlier one has spoiled may never end, so a batch gets little time. What it leaves begins the next. */
const SECONDS = { alone: 300, shared: 20 };
const HOST = `var print = () => {};
var $262 = { global: globalThis, evalScript: (0, eval), detachArrayBuffer: (buffer) => void buffer.transfer() };`;
/** The harness deletes a property to prove that it can. In a shared engine, it must put it back. */
const RESTORE = `((verify) => {
  if (verify) verifyProperty = verifyPrimordialProperty = (a, b, c, options) => verify(a, b, c, { ...options, restore: true });
})(globalThis.verifyProperty);`;
const NODE_MAIN = `process.on('unhandledRejection', () => {});
const [vm, filename] = [require('vm'), process.argv[1]];
vm.runInThisContext(fs.readFileSync(filename, 'utf8'), { filename, importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER });`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: '' },
    skip: { type: 'string', default: '$^' },
    failures: { type: 'boolean' },
    strict: { type: 'boolean', default: false },
    node: { type: 'string' },
    update: { type: 'boolean' },
  },
});
if (positionals.length !== 1) {
  console.error(USAGE);
  process.exit(2);
}
const checkout = resolve(positionals[0]);

/** @type {(tests: Test[], isAlone: boolean) => string} */
function scriptFor(tests, isAlone) {
  const includes = new Set(['assert.js', 'sta.js', ...tests.flatMap((test) => test.includes)]);
  const harness = [...includes].map((name) => readFileSync(join(checkout, 'harness', name), 'utf8'));
  const start = [HOST, ...harness, `(${buildStringsQuickly})();`, drive].join('\n');
  const [{ code, error, isBare, url }] = tests;
  if (isAlone && !error && !isBare && !url) {
    const mode = code.startsWith('"use strict"') ? '"use strict";' : '';
    return `${mode}${start}\ndrive(${JSON.stringify([{ ...tests[0], code: '' }])}, true);\n${code}\n;$RAN();`;
  }
  const wrapped = tests.map((test) =>
    isAlone || test.isBare ? test : { ...test, code: `(function () {${test.code}\n}).call(globalThis)` },
  );
  return `${start}\n${isAlone ? '' : RESTORE}\ndrive(${JSON.stringify(wrapped, null, 1)}, false);`;
}

/** @type {(tests: Test[], isAlone: boolean) => { results: string[], stderr: string }} The results end at a crash. */
function run(tests, isAlone) {
  const file = join(checkout, 'test', dirname(tests[0].name), `${process.pid}_FIXTURE.js`);
  writeFileSync(file, scriptFor(tests, isAlone));
  const seconds = isAlone ? SECONDS.alone : SECONDS.shared;
  const [program, ...args] = options.node
    ? [options.node, '--no-warnings', '-e', NODE_MAIN, file]
    : [resolve(TICKSCOPE), 'run', '--timeout', `${seconds}s`, '--until', '24h', '--root', checkout, file];
  const { stdout, stderr, error } = spawnSync(program, args, { encoding: 'utf8', timeout: 2000 * seconds });
  rmSync(file);
  if (stdout === null) throw error;
  return { results: stdout.match(/^@(pass|fail).*/gm) ?? [], stderr };
}

/** @type {(test: Test) => string | undefined} Why it fails. */
function runAlone(test) {
  const { results, stderr } = run([test], true);
  if (results[0] === '@pass') return undefined;
  const complaint = /^.*error.*$/im.exec(stderr)?.[0] ?? 'no result';
  return !results[0] || results[0].startsWith('@fail Timeout')
    ? complaint
    : results[0].slice('@fail '.length);
}

/** @type {(tests: Test[], start: number) => Test[]} */
function batchAt(tests, start) {
  const batch = tests.slice(start, start + BATCH);
  const end = batch.findIndex((test) => test.imports && dirname(test.name) !== dirname(batch[0].name));
  return end < 0 ? batch : batch.slice(0, end);
}

/** @type {(tests: Test[]) => Generator<[name: string, why: string]>} */
function* failuresOf(tests) {
  for (let next = 0; next < tests.length;) {
    const batch = batchAt(tests, next);
    const { results } = run(batch, false);
    let spoiled = 0;
    // After a crash, or once an earlier test seems to have spoiled the engine, the rest get a new one.
    for (let index = 0; index < batch.length && index <= results.length && spoiled < 8; index++, next++) {
      const why = results[index] === '@pass' ? undefined : runAlone(batch[index]);
      if (why) yield [batch[index].name, why];
      else if (results[index] !== '@pass') spoiled++;
    }
  }
}

const expected = new Set(readFileSync(LIST, 'utf8').match(/^[^#\n].*/gm));
const [only, skip] = [options.only, options.skip].map((pattern) => new RegExp(pattern));
const isWanted = (/** @type {string} */ name) =>
  only.test(name) && !skip.test(name) && (!options.failures || expected.has(name));
const tests = testsIn(checkout, isWanted, options.strict);
if (tests.length === 0) {
  console.error('No test matches.');
  process.exit(2);
}

const failed = new Set();
for (const [name, why] of failuresOf(tests)) {
  failed.add(name);
  if (options.failures || !expected.has(name)) console.log(`fails: ${name}: ${why.slice(0, 200)}`);
}
const changed = tests.filter(({ name }) => failed.has(name) !== expected.has(name));
for (const { name } of changed) if (!expected.delete(name)) expected.add(name);
for (const { name } of changed) if (!failed.has(name)) console.log(`passes, and is listed: ${name}`);
console.log(`${tests.length - failed.size} of ${tests.length} pass; ${changed.length} differ from the list`);
if (options.update) writeFileSync(LIST, [...expected].sort().join('\n') + '\n');
else if (changed.length) process.exitCode = 1;
