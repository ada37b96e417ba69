const loop = require('native:loop');
const { inPresentContext } = require('./async-context.js');

/** How long libuv's thread pool takes over one small job. */
const LATENCY_MS = 0.1;

/**
 * Runs `done` in the first poll phase after the job has finished.
 * @param {string} label
 * @param {() => void} done
 * @param {loop.Origin} [origin]
 */
function submit(label, done, origin) {
  loop.queueTask({ source: 'io', label, delay: LATENCY_MS, origin }, inPresentContext(done));
}

module.exports = { submit };
