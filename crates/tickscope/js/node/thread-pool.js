const loop = require('native:loop');
const { inPresentContext } = require('./async-context.js');

/** How long libuv's thread pool takes over one small job: usually, and on a busy machine. */
const LATENCY = /** @type {const} */ ({ delay: 0.1, maxDelay: 5, wait: 'io' });

/**
 * Runs `done` in the first poll phase after the job has finished.
 * @param {string} label
 * @param {() => void} done
 * @param {loop.Origin} [origin]
 */
function submit(label, done, origin) {
  loop.queueTask({ source: 'io', label, ...LATENCY, origin }, inPresentContext(done));
}

module.exports = { submit };
