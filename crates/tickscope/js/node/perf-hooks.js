// https://nodejs.org/docs/latest-v20.x/api/perf_hooks.html

const { defineLazily } = require('./lazy.js');

const CLASSES =
  'Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver PerformanceObserverEntryList';

module.exports = { performance: require('../web/performance.js').performance };
defineLazily(
  module.exports,
  Object.fromEntries(CLASSES.split(' ').map((name) => [name, () => Reflect.get(globalThis, name)])),
);
