// The first of the project's setup files, when the run has a plan.

import { createRequire } from 'node:module';
// @ts-expect-error It is the project's own.
import * as vitest from 'vitest';

const require = createRequire(import.meta.url);
const answers = require('./answers.cjs');
const { watchImports } = require('./imports.cjs');
const { wrap } = require('./points.cjs');
const probe = require('./probe.cjs');
const { isRepeating } = require('./survey.cjs');
const { testsOf } = require('./vitest-tasks.cjs');

const { afterAll, beforeEach, vi, TestRunner } = vitest;
// They have moved in Vitest 4.1. A name in a variable isn't resolved unless it is used.
const older = 'vitest/suite';
const { getFn, getHooks } = TestRunner?.getTestFn
  ? { getFn: TestRunner.getTestFn, getHooks: TestRunner.getSuiteHooks }
  : await import(/* @vite-ignore */ older);

/** Vitest 5's `setTestFn` sets nothing, so this finds the map that `getFn` reads. @param {object} task */
function bodiesOf(task) {
  const { get } = WeakMap.prototype;
  /** @type {WeakMap<object, Function> | undefined} */
  let bodies;
  wrap(WeakMap.prototype, 'get', (real, map, args) => Reflect.apply(real, (bodies = map), args));
  getFn(task);
  Reflect.set(WeakMap.prototype, 'get', get);
  return bodies;
}

/** @param {any} task @param {any} suite @returns {import('./survey.cjs').Hooks[]} */
function hooksOf(task, suite = task.suite ?? task.file) {
  const of = (/** @type {string} */ type) =>
    (getHooks(suite)?.[type] ?? []).map((/** @type {Function} */ hook) => () => hook(task.context, suite));
  const outer = suite === task.file ? [] : hooksOf(task, suite.suite ?? task.file);
  return [...outer, { beforeEach: of('beforeEach'), afterEach: of('afterEach') }];
}

const clearMocks = { beforeEach: [() => vi.clearAllMocks()], afterEach: [] };
/** @type {any} */
const global = globalThis;
let file = '';
/** @type {Map<unknown, string> | undefined} */
let names;

watchImports(global.__vitest_worker__);
if (probe.beginFile(global, global.__vitest_worker__?.filepath)) {
  answers.watchNewMocks(vi);
  answers.watchStubs(vi, 'stubGlobal');
  answers.watchStubs(vi, 'spyOn');
  // Vitest documents no way to see an automatic mock. Without this one, their answers only keep their order.
  wrap(global.__vitest_mocker__, 'mockObject', (real, self, args) =>
    answers.watchModule(real.apply(self, args)),
  );
}

beforeEach((/** @type {any} */ { task, onTestFinished }) => {
  if (isRepeating()) return;
  file = task.file.filepath;
  names ??= testsOf(task.file);
  probe.beginTest(file, names.get(task) ?? '', {
    wrapBody: (/** @type {any} */ apply) => bodiesOf(task)?.set(task, new Proxy(getFn(task), { apply })),
    hooks: () => [clearMocks, ...hooksOf(task)],
  });
  // Vitest 0.34 lacks it, so there a test lasts until the next begins.
  onTestFinished?.(() => probe.endTest());
});
afterAll(() => file && probe.endFile(file));
