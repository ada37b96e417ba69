// Most programs want only `now`, so the rest is loaded on demand.

const loop = require('native:loop');

const { timeOrigin } = loop;

/** @type {Record<PropertyKey, unknown>} */
const members = {
  timeOrigin,
  now() {
    if (this !== performance) throw new TypeError('Illegal invocation');
    loop.observeClock();
    return loop.now();
  },
  // No resource is timed.
  clearResourceTimings() {},
  setResourceTimingBufferSize() {},
  toJSON: () => ({ timeOrigin }),
};
for (const name of [
  'mark',
  'measure',
  'clearMarks',
  'clearMeasures',
  'getEntries',
  'getEntriesByName',
  'getEntriesByType',
  'addEventListener',
  'removeEventListener',
  'dispatchEvent',
]) {
  members[name] = (/** @type {unknown[]} */ ...args) => require('./user-timing.js').methods[name](...args);
}
Object.defineProperty(members, Symbol.toStringTag, { value: 'Performance', configurable: true });

// Fake timers find the methods to imitate through the constructor.
function Performance() {
  throw new TypeError('Illegal constructor');
}
Performance.prototype = members;
Object.defineProperty(members, 'constructor', { value: Performance, writable: true, configurable: true });

if (loop.host === 'chromium') require('./absent.js').completeInterface(Performance);

const performance = Object.create(members);

/** @global performance */
module.exports = { Performance, performance };
