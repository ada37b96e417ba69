// Most programs want only `now`, so the rest is loaded on demand.

const { now, timeOrigin } = require('native:loop');

/** @type {Record<PropertyKey, unknown>} */
const members = { now, timeOrigin, toJSON: () => ({ timeOrigin }) };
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

module.exports = { performance: Object.create(members) };
