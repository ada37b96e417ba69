// A file's times, or what another process or thread sends, may show a clock that doesn't stand still when ours does.

const fs = require('node:fs');
const { callerOf, running, wrap } = require('./points.cjs');

/** @type {WeakSet<object>} The tests that may have read such a clock. */
const exposed = new WeakSet();

function noteOtherClock() {
  const test = running();
  if (test) exposed.add(test);
}

/** Whether the running test does so, before now or after. */
function meetsOtherClock() {
  const test = running();
  return { toJSON: () => test !== undefined && exposed.has(test) };
}

function watchFileTimes() {
  for (const owner of [fs, fs.promises])
    for (const name of ['stat', 'lstat', 'fstat', 'statSync', 'lstatSync', 'fstatSync'])
      wrap(owner, name, function stat(real, self, args) {
        if (callerOf(stat, false)?.isOwn) noteOtherClock();
        return Reflect.apply(real, self, args);
      });
}

module.exports = { meetsOtherClock, noteOtherClock, watchFileTimes };
