// https://dom.spec.whatwg.org/#mutation-observers

/** @import { Observer, Registration, TreeNode } from './types.js' */
const loop = require('native:loop');
const { INTERNAL, checkInternal, defineInterface, toDictionary } = require('../web/idl.js');
const { nodeOf, wrap } = require('./node.js');
const { lineageOf, watchers } = require('./tree.js');

/**
 * @typedef {object} Mutation
 * @property {'childList' | 'attributes' | 'characterData'} type
 * @property {TreeNode} target
 * @property {string | null} [oldValue]
 * @property {import('./types.js').Attribute} [attribute]
 * @property {import('./types.js').ChildChange} [change]
 */

/** @type {Set<Observer>} */
const pending = new Set();
/** @type {(() => void)[]} What follows the observers in their microtask: `slotchange` events. */
const afterDelivery = [];
let deliveryQueued = false;
let observersMade = 0;

/** @param {() => void} [then] */
function queueDelivery(then) {
  if (then) afterDelivery.push(then);
  if (!deliveryQueued) loop.queueMicrotask('deliver mutation records', deliver);
  deliveryQueued = true;
}

/** https://dom.spec.whatwg.org/#notify-mutation-observers */
function deliver() {
  deliveryQueued = false;
  const observers = [...pending].sort((a, b) => a.serial - b.serial);
  const rest = afterDelivery.splice(0);
  pending.clear();
  for (const observer of observers) {
    const { callback, object, origin } = observer;
    const records = observer.records.splice(0);
    for (const node of observer.transient.splice(0))
      unregister(node, (it) => it.observer === observer && !!it.source);
    if (records.length) loop.call(callback, object, [records, object], 'MutationObserver callback', origin);
  }
  for (const steps of rest) steps();
}

/** @type {(node: TreeNode, test: (registration: Registration) => boolean) => void} */
function unregister(node, test) {
  node.registrations = node.registrations?.filter((it) => !test(it));
}

/**
 * https://dom.spec.whatwg.org/#queueing-a-mutation-record
 * @param {Mutation} mutation
 */
function queueRecord(mutation) {
  const { type, target, attribute } = mutation;
  /** @type {Map<Observer, boolean> | undefined} Whether each wants the old value. */
  let interested;
  for (let /** @type {TreeNode | null} */ node = target; node; node = node.parent) {
    if (!node.registrations) continue;
    for (const { observer, options } of node.registrations) {
      if (!options[type] || (node !== target && !options.subtree)) continue;
      const filter = options.attributeFilter;
      if (attribute && filter && (attribute.namespace || !filter.includes(attribute.localName))) continue;
      interested ??= new Map();
      const wantsOld = attribute ? options.attributeOldValue : options.characterDataOldValue;
      interested.set(observer, wantsOld || !!interested.get(observer));
    }
  }
  interested?.forEach((wantsOld, observer) => {
    observer.records.push(
      new MutationRecord(INTERNAL, wantsOld ? mutation : { ...mutation, oldValue: null }),
    );
    pending.add(observer);
    queueDelivery();
  });
}

/** @type {(parent: TreeNode, removed: TreeNode[]) => void} A removed subtree stays observed until the next delivery. */
function keepWatching(parent, removed) {
  for (const registration of lineageOf(parent).flatMap((node) => node.registrations ?? [])) {
    const { observer, options, source = registration } = registration;
    if (!options.subtree) continue;
    for (const node of removed) {
      (node.registrations ??= []).push({ observer, options, source });
      observer.transient.push(node);
    }
    pending.add(observer);
    queueDelivery();
  }
}

watchers.push({
  children(change) {
    if (change.removed.length) keepWatching(change.parent, change.removed);
    queueRecord({ type: 'childList', target: change.parent, change });
  },
  attribute: (target, attribute, oldValue) =>
    queueRecord({ type: 'attributes', target, attribute, oldValue }),
  data: (target, oldValue) => queueRecord({ type: 'characterData', target, oldValue }),
  parserPaused() {
    // An empty callback, for the microtask checkpoint that follows it.
    if (deliveryQueued) loop.call(() => {}, undefined, [], 'parser reaches a script');
  },
});

/** @type {(init: unknown) => Registration['options']} */
function toOptions(init) {
  const given = toDictionary(init);
  const filter = given.attributeFilter === undefined ? undefined : Array.from(given.attributeFilter, String);
  const {
    attributes = given.attributeOldValue !== undefined || !!filter,
    characterData = given.characterDataOldValue !== undefined,
  } = given;
  if (!given.childList && !attributes && !characterData) {
    throw new TypeError(
      "The options object must set at least one of 'attributes', 'characterData', or 'childList' to true.",
    );
  }
  if (!attributes && (given.attributeOldValue || filter)) {
    throw new TypeError("'attributeOldValue' and 'attributeFilter' need 'attributes' to be true or absent.");
  }
  if (!characterData && given.characterDataOldValue) {
    throw new TypeError("'characterDataOldValue' needs 'characterData' to be true or absent.");
  }
  return {
    childList: !!given.childList,
    attributes: !!attributes,
    characterData: !!characterData,
    subtree: !!given.subtree,
    attributeOldValue: !!given.attributeOldValue,
    characterDataOldValue: !!given.characterDataOldValue,
    attributeFilter: filter,
  };
}

class MutationObserver {
  /** @type {Observer} */
  #observer;

  /** @param {unknown} callback */
  constructor(callback) {
    if (typeof callback !== 'function') throw new TypeError("The observer's callback must be a function.");
    const serial = observersMade++;
    this.#observer = {
      serial,
      object: this,
      callback,
      origin: loop.origin(),
      records: [],
      nodes: new Set(),
      transient: [],
    };
  }

  /** @type {(target: unknown, init?: unknown) => void} */
  observe(target, init) {
    const observer = this.#observer;
    const node = nodeOf(target);
    const options = toOptions(init);
    const old = node.registrations?.find((it) => it.observer === observer && !it.source);
    if (old) {
      for (const removed of observer.transient) unregister(removed, (it) => it.source === old);
      old.options = options;
    } else {
      (node.registrations ??= []).push({ observer, options });
      observer.nodes.add(node);
    }
  }

  disconnect() {
    const observer = this.#observer;
    for (const node of [...observer.nodes, ...observer.transient])
      unregister(node, (it) => it.observer === observer);
    observer.nodes.clear();
    observer.records = [];
  }

  takeRecords() {
    return this.#observer.records.splice(0);
  }
}
defineInterface(MutationObserver);

class MutationRecord {
  #mutation;
  /** @type {unknown} */
  #added;
  /** @type {unknown} */
  #removed;

  /**
   * @param {unknown} key
   * @param {Mutation} mutation
   */
  constructor(key, mutation) {
    checkInternal(key);
    this.#mutation = mutation;
  }

  get type() {
    return this.#mutation.type;
  }
  get target() {
    return wrap(this.#mutation.target);
  }
  get addedNodes() {
    return (this.#added ??= require('./collections.js').staticNodeList(this.#mutation.change?.added ?? []));
  }
  get removedNodes() {
    return (this.#removed ??= require('./collections.js').staticNodeList(
      this.#mutation.change?.removed ?? [],
    ));
  }
  get previousSibling() {
    return wrap(this.#mutation.change?.previous);
  }
  get nextSibling() {
    return wrap(this.#mutation.change?.next);
  }
  get attributeName() {
    return this.#mutation.attribute?.localName ?? null;
  }
  get attributeNamespace() {
    return this.#mutation.attribute?.namespace ?? null;
  }
  get oldValue() {
    return this.#mutation.oldValue ?? null;
  }
}
defineInterface(MutationRecord);

module.exports = { MutationObserver, MutationRecord, queueDelivery };
