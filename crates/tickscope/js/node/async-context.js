// What `AsyncLocalStorage` stores rides on the loop's continuation, which promise reactions inherit by themselves.
// Each of Node's own callbacks is given it here.

const loop = require('native:loop');

/**
 * @template T
 * @param {object | undefined} context
 * @param {() => T} steps
 */
function runIn(context, steps) {
  const outer = loop.continuation();
  loop.setContinuation(context);
  try {
    return steps();
  } finally {
    loop.setContinuation(outer);
  }
}

/** @type {<T extends Function>(callback: T) => T} Free for a program that stores nothing. */
function inPresentContext(callback) {
  const context = loop.continuation();
  if (!context) return callback;
  /** @this {unknown} @param {unknown[]} args */
  function bound(...args) {
    return runIn(context, () => Reflect.apply(callback, this, args));
  }
  return /** @type {any} */ (bound);
}

/** @type {(callback: Function, ...args: unknown[]) => void} */
const nextTick = (callback, ...args) => loop.nextTick(inPresentContext(callback), args);

module.exports = { inPresentContext, nextTick, runIn };
