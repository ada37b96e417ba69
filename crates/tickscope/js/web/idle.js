// https://w3c.github.io/requestidlecallback/

const loop = require('native:loop');
const { INTERNAL, checkInternal, defineInterface, toDictionary } = require('./idl.js');

/** @type {Map<number, loop.TaskId[]>} Each callback's idle task, and its timeout if it has one. */
const waiting = new Map();
let lastHandle = 0;

class IdleDeadline {
  #end;

  /**
   * @param {unknown} key
   * @param {number | undefined} end Undefined if the callback timed out.
   */
  constructor(key, end) {
    checkInternal(key);
    this.#end = end;
  }

  get didTimeout() {
    return this.#end === undefined;
  }

  timeRemaining() {
    loop.observeClock();
    // A timer or a frame requested since the callback began cuts the period short.
    loop.observeClock();
    return this.#end === undefined ? 0 : Math.max(0, Math.min(this.#end, loop.idleDeadline()) - loop.now());
  }
}
defineInterface(IdleDeadline);

/**
 * @param {Function} callback
 * @param {object} [options]
 */
function requestIdleCallback(callback, options = undefined) {
  if (typeof callback !== 'function') throw new TypeError('The idle callback must be a function.');
  const delay = toDictionary(options).timeout >>> 0;
  const handle = ++lastHandle;
  /** @param {number} [end] */
  const run = (end) => {
    cancelIdleCallback(handle);
    loop.setContinuation({ priority: 'background' });
    loop.call(callback, undefined, [new IdleDeadline(INTERNAL, end)]);
  };
  const tasks = [
    loop.queueTask({ source: 'idle', label: 'requestIdleCallback' }, () => run(loop.idleDeadline())),
  ];
  if (delay)
    tasks.push(loop.queueTask({ source: 'timer', label: 'requestIdleCallback timeout', delay }, () => run()));
  waiting.set(handle, tasks);
  return handle;
}

/** @param {number} handle */
function cancelIdleCallback(handle) {
  for (const task of waiting.get(handle >>> 0) ?? []) loop.cancelTask(task);
  waiting.delete(handle >>> 0);
}

/** @global cancelIdleCallback requestIdleCallback */
module.exports = { IdleDeadline, requestIdleCallback, cancelIdleCallback };
