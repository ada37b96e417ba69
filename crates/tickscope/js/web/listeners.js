// Each target's listeners. Adding, finding and removing one take constant time.

const { Stamp } = require('./idl.js');

/**
 * @typedef {object} Listener
 * @property {any} callback
 * @property {boolean} [capture]
 * @property {boolean} [once]
 * @property {boolean} [passive]
 * @property {boolean} [removed]
 * @property {import('native:loop').Origin} origin
 * @property {(event: any, target: any) => void} [run] Stands in for calling `callback`.
 */

/** A method `(type, count) => void`, called when the target gains or loses a listener. */
const LISTENERS_CHANGED = Symbol('listeners changed');

/** @type {((type: string) => void)[]} Told of each new listener, so that events left out as unheard can come after all. */
const listenerWatchers = [];
/** @type {Set<string>} Every type that has had a listener, on any target. */
const typesHeard = new Set();
/** @type {readonly Listener[]} */
const NONE = [];

/** Those of one target and type. */
class ListenerList {
  /** @type {Listener[]} Only added to or replaced, so a dispatch needs no copy. It may hold removed listeners. */
  all = [];
  count = 0;
  /** @type {Map<unknown, Listener>} By callback; those that the program added. */
  bubbling = new Map();
  /** @type {Map<unknown, Listener> | undefined} */
  capturing;

  /** @param {unknown} capture */
  index(capture) {
    return capture ? (this.capturing ??= new Map()) : this.bubbling;
  }

  compacted() {
    if (this.all.length > this.count) this.all = this.all.filter((listener) => !listener.removed);
    return this.all;
  }
}

class Table extends Stamp {
  /** @type {Map<string, ListenerList>} */
  #lists = new Map();

  /** @type {(target: object, type: string) => ListenerList | undefined} */
  static find(target, type) {
    return #lists in target ? target.#lists.get(type) : undefined;
  }

  /** @type {(target: object, type: string) => ListenerList} */
  static create(target, type) {
    const list = new ListenerList();
    (#lists in target ? target : new Table(target)).#lists.set(type, list);
    return list;
  }
}

/** @type {(target: object, type: string) => readonly Listener[]} Later additions may appear at its end. */
function listenersOf(target, type) {
  return Table.find(target, type)?.compacted() ?? NONE;
}

/** @type {(target: object, type: string, callback: unknown, capture: unknown) => Listener | undefined} */
function findListener(target, type, callback, capture) {
  return Table.find(target, type)?.index(capture).get(callback);
}

/** @type {(target: any, type: string, listener: Listener) => void} */
function appendListener(target, type, listener) {
  const list = Table.find(target, type) ?? Table.create(target, type);
  list.all.push(listener);
  list.count++;
  if (!listener.run) list.index(listener.capture).set(listener.callback, listener);
  target[LISTENERS_CHANGED]?.(type, list.count);
  typesHeard.add(type);
  for (const watcher of listenerWatchers) watcher(type);
}

/** @type {(target: any, type: string, listener: Listener) => void} */
function removeListener(target, type, listener) {
  const list = Table.find(target, type);
  if (!list || listener.removed) return;
  listener.removed = true;
  list.count--;
  if (!listener.run) list.index(listener.capture).delete(listener.callback);
  if (list.all.length > 2 * list.count) list.compacted();
  target[LISTENERS_CHANGED]?.(type, list.count);
}

module.exports = {
  LISTENERS_CHANGED,
  listenerWatchers,
  typesHeard,
  listenersOf,
  findListener,
  appendListener,
  removeListener,
};
