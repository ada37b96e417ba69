// What an emitter does when something goes wrong.

const loop = require('native:loop');

const captureRejectionSymbol = Symbol.for('nodejs.rejection');

/** What `emit('error', value)` throws when nothing listens.
 * @param {unknown} value */
function unhandled(value) {
  if (value instanceof Error) return value;
  const message = `Unhandled error. (${require('../console/inspect.js').inspect(value)})`;
  return Object.assign(require('./errors.js').codedError(Error, 'ERR_UNHANDLED_ERROR', message), {
    context: value,
  });
}

/** `captureRejections`: an async listener's failure comes back as an event.
 * @param {any} emitter @param {any} result @param {string | symbol} name @param {unknown[]} args */
function capture(emitter, result, name, args) {
  /** @param {unknown} error */
  function deliver(error) {
    if (typeof emitter[captureRejectionSymbol] === 'function')
      emitter[captureRejectionSymbol](error, name, ...args);
    else emitter.emit('error', error);
  }
  if (typeof result?.then === 'function')
    result.then(undefined, (/** @type {unknown} */ error) => loop.nextTick(deliver, [error]));
}

/** @type {WeakMap<object, Set<string | symbol>>} */
const warned = new WeakMap();

/** @param {object} emitter @param {string | symbol} type @param {number} limit */
function warnOfLeak(emitter, type, limit) {
  const types = warned.get(emitter) ?? new Set();
  if (types.has(type)) return;
  warned.set(emitter, types.add(type));
  const count = limit + 1;
  const owner = require('../console/inspect.js').inspect(emitter, { depth: -1 });
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ${owner}. ` +
      `MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`,
  );
  require('./warnings.js').emitWarning(
    Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count }),
  );
}

module.exports = { capture, unhandled, warnOfLeak };
