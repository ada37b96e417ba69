// The console's methods beyond `log` and its like: https://console.spec.whatwg.org/

const loop = require('native:loop');
const { format } = require('./format.js');

/** @type {Map<string, number>} */
const counts = new Map();
/** @type {Map<string, number>} When each timer started. */
const timers = new Map();
let openGroups = 0;

/** @param {unknown[]} args */
const log = (...args) => loop.print('stdout', format(args));
/** @param {string} text */
const warn = (text) => loop.print('stderr', `Warning: ${text}`);

/** @param {number} ms */
function duration(ms) {
  if (ms < 1000) return `${Number(ms.toFixed(3))}ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(3)}s`;
  const seconds = ((ms % 60_000) / 1000).toFixed(3).padStart(6, '0');
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 60) return `${minutes}:${seconds} (m:ss.mmm)`;
  return `${Math.floor(minutes / 60)}:${`${minutes % 60}`.padStart(2, '0')}:${seconds} (h:mm:ss.mmm)`;
}

/** @param {string} method @param {string} label @param {unknown[]} args */
function logElapsed(method, label, args) {
  const start = timers.get(label);
  loop.observeClock();
  if (start === undefined) warn(`No such label '${label}' for console.${method}()`);
  else log('%s: %s', label, duration(loop.now() - start), ...args);
}

/** @param {unknown[]} label */
function group(...label) {
  if (label.length > 0) log(...label);
  openGroups++;
  loop.indentConsole(1);
}

/** For the methods that only steer a browser's developer tools. */
function ignore() {}

module.exports = {
  /** @param {unknown} condition @param {unknown[]} args */
  assert(condition, ...args) {
    if (condition) return;
    if (typeof args[0] === 'string') args[0] = `Assertion failed: ${args[0]}`;
    else args.unshift('Assertion failed');
    loop.fail(format(args));
  },
  count(label = 'default') {
    const count = (counts.get(`${label}`) ?? 0) + 1;
    counts.set(`${label}`, count);
    log(`${label}: ${count}`);
  },
  countReset(label = 'default') {
    if (!counts.delete(`${label}`)) warn(`Count for '${label}' does not exist`);
  },
  time(label = 'default') {
    if (timers.has(`${label}`)) warn(`Label '${label}' already exists for console.time()`);
    else timers.set(`${label}`, loop.now());
  },
  /** @param {unknown[]} args */
  timeLog(label = 'default', ...args) {
    logElapsed('timeLog', `${label}`, args);
  },
  timeEnd(label = 'default') {
    logElapsed('timeEnd', `${label}`, []);
    timers.delete(`${label}`);
  },
  group,
  groupCollapsed: group,
  groupEnd() {
    if (openGroups === 0) return;
    openGroups--;
    loop.indentConsole(-1);
  },
  /** @param {unknown} data @param {string[]} [columns] */
  table(data, columns) {
    if (typeof data !== 'object' || data === null) log(data);
    else log(require('./table.js').drawTable(data, Array.isArray(columns) ? columns : undefined));
  },
  /** @param {unknown} value @param {import('./inspect.js').Options} [options] */
  dir(value, options) {
    log(require('./inspect.js').inspect(value, { customInspect: false, ...options }));
  },
  dirxml: log,
  /** @param {unknown[]} args */
  trace(...args) {
    const frames = `${new Error().stack}`.replace(/^.*/, '');
    loop.print('stderr', `Trace${args.length > 0 ? `: ${format(args)}` : ''}${frames}`);
  },
  clear: ignore,
  profile: ignore,
  profileEnd: ignore,
  timeStamp: ignore,
};
