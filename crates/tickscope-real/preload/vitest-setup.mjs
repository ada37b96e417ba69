// The first of the project's setup files, when the run has a plan.

import { createRequire } from 'node:module';
// @ts-expect-error It is the project's own.
import { afterAll, beforeEach, vi } from 'vitest';

const require = createRequire(import.meta.url);
const answers = require('./answers.cjs');
const { wrap } = require('./points.cjs');
const probe = require('./probe.cjs');
const { testsOf } = require('./vitest-tasks.cjs');

/** @type {any} */
const global = globalThis;
let file = '';
/** @type {Map<unknown, string> | undefined} */
let names;

if (probe.beginFile(global)) {
  answers.watchNewMocks(vi);
  answers.watchStubs(vi, 'stubGlobal');
  answers.watchStubs(vi, 'spyOn');
  // Vitest documents no way to see an automatic mock. Without this one, their answers only keep their order.
  wrap(global.__vitest_mocker__, 'mockObject', (real, self, args) =>
    answers.watchModule(real.apply(self, args)),
  );
}

beforeEach((/** @type {any} */ { task, onTestFinished }) => {
  file = task.file.filepath;
  names ??= testsOf(task.file);
  probe.beginTest(file, names.get(task) ?? '');
  onTestFinished(() => probe.endTest());
});
afterAll(() => file && probe.endFile(file));
