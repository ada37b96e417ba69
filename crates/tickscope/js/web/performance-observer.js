// https://w3c.github.io/performance-timeline/#the-performanceobserver-interface
// UNSUPPORTED: entries other than marks and measures.

const loop = require('native:loop');
const { events } = require('../hosts/profile.js');
const { defineInterface, toDictionary } = require('./idl.js');
const { methods, select, watchers } = require('./user-timing.js');

/** @typedef {import('./user-timing.js').PerformanceEntry} Entry */

const ENTRY_TYPES = Object.freeze(['mark', 'measure']);

const { source, callsWithoutEntries } = events.performanceObserver;

/** @type {Set<() => void>} The observers that the queued task will call. */
const waiting = new Set();

/** @param {() => void} deliver */
function queueDelivery(deliver) {
  if (!waiting.size) {
    loop.queueTask({ source, label: 'PerformanceObserver' }, () => {
      const due = [...waiting];
      waiting.clear();
      for (const each of due) each();
    });
  }
  waiting.add(deliver);
}

class PerformanceObserver {
  static supportedEntryTypes = ENTRY_TYPES;

  #callback;
  /** @type {unknown[]} */
  #types = [];
  /** @type {Entry[]} */
  #buffer = [];
  /** @type {loop.Origin} */
  #origin;

  /** @param {Function} callback */
  constructor(callback) {
    if (typeof callback !== 'function') throw new TypeError('The callback must be a function.');
    this.#callback = callback;
  }

  /** @param {unknown} [options] */
  observe(options = undefined) {
    const { buffered, entryTypes, type } = toDictionary(options);
    if (!entryTypes === !type) throw new TypeError("Give either 'entryTypes' or 'type'.");
    this.#types = entryTypes ? [...entryTypes] : [...this.#types, type];
    this.#origin = loop.origin();
    for (const wanted of this.#types) {
      if (!ENTRY_TYPES.includes(`${wanted}`))
        loop.notice(`a PerformanceObserver gets no '${wanted}' entries here`);
    }
    watchers.add(this.#collect);
    if (type && buffered) methods.getEntriesByType(type).forEach(this.#collect);
  }

  disconnect() {
    watchers.delete(this.#collect);
    this.#types = [];
    this.#buffer = [];
  }

  takeRecords() {
    return this.#buffer.splice(0);
  }

  /** @param {Entry} entry */
  #collect = (entry) => {
    if (!this.#types.includes(entry.entryType)) return;
    this.#buffer.push(entry);
    queueDelivery(this.#deliver);
  };

  #deliver = () => {
    const entries = this.takeRecords();
    if (!entries.length && (!callsWithoutEntries || !this.#types.length)) return;
    /** @type {Record<string, (...args: unknown[]) => Entry[]>} */
    const list = {
      getEntries: () => select(entries),
      getEntriesByName: (name, type) => select(entries, type, name),
      getEntriesByType: (type) => select(entries, type),
    };
    loop.call(this.#callback, this, [list, this], 'PerformanceObserver callback', this.#origin);
  };
}
defineInterface(PerformanceObserver);

module.exports = { PerformanceObserver };
