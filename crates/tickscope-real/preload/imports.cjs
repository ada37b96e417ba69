// A slow `import()`. Vitest's worker asks the main process for each module, which transforms it when it has time.

const { basename } = require('node:path');
const { hold } = require('./holds.cjs');
const { nobody, reach, running } = require('./points.cjs');

const CALLS = ['fetch', 'resolve', 'resolveId'];
const nextTurn = setImmediate;

/** @type {WeakSet<object>} */
const watched = new WeakSet();
/** @type {Set<{ test: object | undefined }>} Calls that are under way, or whose answers are being used. */
const open = new Set();

/** @param {Function} call @param {string} id @param {unknown[]} rest */
function ask(call, id, ...rest) {
  const label = `import('${basename(id).replace(/\?.*/, '')}')`;
  const own = { test: running() };
  // A call that is made during another is mostly for what that module imports.
  const isUnlikely = [...open].some((it) => it.test === own.test);
  const ms = reach('import', nobody(isUnlikely ? 'later' : 'first'), { label, isUnlikely });
  const gate = ms === undefined ? undefined : hold('import', ms);
  open.add(own);
  return Promise.resolve(call(id, ...rest))
    .finally(() => gate)
    .finally(() => nextTurn(() => open.delete(own)));
}

/** Vitest documents no way to see these calls. Without this one, no import is delayed. @param {any} worker */
function watchImports(worker) {
  if (!worker?.rpc || watched.has(worker)) return;
  watched.add(worker);
  worker.rpc = new Proxy(worker.rpc, {
    get: (rpc, name) => (running() && CALLS.includes(String(name)) ? ask.bind(null, rpc[name]) : rpc[name]),
  });
}

module.exports = { watchImports };
