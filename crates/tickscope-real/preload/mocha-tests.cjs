// Mocha's tree of suites, which the reporter and the hooks both see.

const { namer } = require('./job.cjs');

/** @type {Map<string, ReturnType<typeof namer>>} By file. */
const namers = new Map();
/** @type {WeakMap<object, string>} */
const names = new WeakMap();

/** A retry is a copy of the test, and keeps its name. @param {any} test @returns {string} */
function nameOf(test) {
  const first = test.retriedTest?.() ?? test;
  const next = namers.get(test.file) ?? namer();
  namers.set(test.file, next);
  if (!names.has(first)) names.set(first, next(test.titlePath()));
  return names.get(first) ?? '';
}

module.exports = { nameOf };
