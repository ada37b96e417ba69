// https://w3c.github.io/user-timing/

const loop = require('native:loop');
const {
  INTERNAL,
  checkArguments,
  checkInternal,
  defineInterface,
  domException,
  toDictionary,
} = require('./idl.js');

/** @typedef {{ name: string, entryType: string, startTime: number, duration: number, detail?: unknown }} Facts */

class PerformanceEntry {
  #facts;

  /**
   * @param {unknown} key
   * @param {Facts} facts
   */
  constructor(key, { detail = null, ...facts }) {
    checkInternal(key);
    this.#facts = { ...facts, detail: detail && require('./structured-clone.js').structuredClone(detail) };
  }

  get name() {
    return this.#facts.name;
  }
  get entryType() {
    return this.#facts.entryType;
  }
  get startTime() {
    return this.#facts.startTime;
  }
  get duration() {
    return this.#facts.duration;
  }
  get detail() {
    return this.#facts.detail;
  }
  toJSON() {
    return { ...this.#facts };
  }
}

class PerformanceMark extends PerformanceEntry {
  /**
   * @param {unknown} name
   * @param {unknown} [options]
   */
  constructor(name, options = undefined) {
    loop.observeClock();
    const { detail, startTime = loop.now() } = toDictionary(options);
    super(INTERNAL, {
      name: `${name}`,
      entryType: 'mark',
      startTime: toTime(+startTime),
      duration: 0,
      detail,
    });
  }
}

class PerformanceMeasure extends PerformanceEntry {}

for (const type of [PerformanceEntry, PerformanceMark, PerformanceMeasure]) defineInterface(type);

/** @type {PerformanceEntry[]} */
let entries = [];
/** @type {Set<(entry: PerformanceEntry) => void>} */
const watchers = new Set();
/** @type {any} */
let eventTarget;

/** @param {PerformanceEntry} entry */
function add(entry) {
  entries.push(entry);
  for (const watcher of watchers) watcher(entry);
  return entry;
}

/** @param {unknown} mark A time, or the name of a mark. */
function toTime(mark) {
  if (typeof mark === 'number') {
    if (mark >= 0) return mark;
    throw new TypeError('A time stamp cannot be negative.');
  }
  if (mark === 'navigationStart') return 0;
  const entry = entries.findLast(matching('mark', mark));
  if (!entry) throw domException('SyntaxError', `The mark '${mark}' does not exist.`);
  return entry.startTime;
}

/** @type {(type?: unknown, name?: unknown) => (entry: PerformanceEntry) => boolean} */
const matching = (type, name) => (entry) =>
  (type === undefined || entry.entryType === `${type}`) && (name === undefined || entry.name === `${name}`);

/** @type {(list: PerformanceEntry[], type?: unknown, name?: unknown) => PerformanceEntry[]} */
const select = (list, type, name) =>
  list.filter(matching(type, name)).sort((a, b) => a.startTime - b.startTime);

/** @type {(type: string, name: unknown) => void} */
function clear(type, name) {
  const isUnwanted = matching(type, name);
  entries = entries.filter((entry) => !isUnwanted(entry));
}

/** @type {Record<string, (...args: any[]) => any>} */
const methods = {
  mark(name, options) {
    checkArguments(arguments.length, 1, 'mark');
    return add(new PerformanceMark(name, options));
  },
  measure(name, startOrOptions, endMark) {
    checkArguments(arguments.length, 1, 'measure');
    loop.observeClock();
    const options =
      typeof startOrOptions === 'object' ? toDictionary(startOrOptions) : { start: startOrOptions };
    const { detail, duration, start, end = endMark } = options;
    const from = start === undefined ? undefined : toTime(start);
    const to =
      end !== undefined ? toTime(end) : from !== undefined && duration ? from + duration : loop.now();
    const startTime = from ?? (duration === undefined ? 0 : to - duration);
    const facts = { name: `${name}`, entryType: 'measure', startTime, duration: to - startTime, detail };
    return add(new PerformanceMeasure(INTERNAL, facts));
  },
  clearMarks: (name) => clear('mark', name),
  clearMeasures: (name) => clear('measure', name),
  getEntries: () => select(entries),
  getEntriesByName: (name, type) => select(entries, type, name),
  getEntriesByType: (type) => select(entries, type),
};
for (const name of ['addEventListener', 'removeEventListener', 'dispatchEvent']) {
  methods[name] = (...args) =>
    (eventTarget ??= new (require('./event-target.js').EventTarget)())[name](...args);
}

module.exports = { PerformanceEntry, PerformanceMark, PerformanceMeasure, methods, select, watchers };
