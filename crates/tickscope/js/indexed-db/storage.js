// What is stored, and the operations that change it. All of it is inert data, which every agent sees.
// https://w3c.github.io/IndexedDB/#database-operations

const loop = require('native:loop');
const { deserialize } = require('../web/deserialize.js');
const { domException } = require('../web/idl.js');
const { serialize } = require('../web/serialize.js');
const { evaluate, inject } = require('./key-path.js');
const { only } = require('./key-range.js');
const { NUMBER, compare, tryKey } = require('./keys.js');
const { firstIn, insert, remove, spanOf } = require('./records.js');

/**
 * @typedef {import('./keys.js').Key} Key
 * @typedef {import('./records.js').Entry} Entry
 * @typedef {import('./key-path.js').KeyPath} KeyPath
 * @typedef {{ name: string, records: Entry[], deleted: boolean, isNew: boolean }} Table `isNew` lasts until its upgrade commits.
 * @typedef {Table & { keyPath: KeyPath, unique: boolean, multiEntry: boolean }} Index
 * @typedef {Table & { keyPath: KeyPath | null, nextKey?: number, indexes: Index[], builtIndexes: Index[] }} Store
 *   A change of `indexes` reaches `builtIndexes` in its turn among the requests.
 * @typedef {(() => unknown)[]} UndoLog
 */

const QUOTA_IN_MEGABYTES = 100;
const LAST_GENERATED_KEY = 2 ** 53;

const usage = loop.shared('IndexedDB usage', { bytes: 0 });

/** @type {<T extends object>(undo: UndoLog, object: T, changes: Partial<T>) => void} */
function change(undo, object, changes) {
  const before = Object.fromEntries(Object.keys(changes).map((key) => [key, Reflect.get(object, key)]));
  undo.push(() => Object.assign(object, before));
  Object.assign(object, changes);
}

/** @type {(index: Index, entry: Entry) => Entry[]} */
function entriesFor({ keyPath, multiEntry }, { primaryKey, value }) {
  const found = evaluate(deserialize(value), keyPath);
  const values = multiEntry && Array.isArray(found) ? found : [found];
  const keys = values.flatMap((value) => tryKey(value) ?? []).sort(compare);
  return keys
    .filter((key, at) => !at || compare(key, keys[at - 1]))
    .map((key) => ({ key, primaryKey, value }));
}

/** @type {(store: Store, entry: Entry, stored: boolean) => void} */
function setStored(store, entry, stored) {
  const edit = stored ? insert : remove;
  edit(store.records, entry);
  usage.bytes += stored ? entry.value.size : -entry.value.size;
  for (const index of store.builtIndexes)
    for (const own of entriesFor(index, entry)) edit(index.records, own);
}

/** @type {(index: Index, entry: Entry) => void} */
function checkUnique(index, entry) {
  /** @param {Entry} own */
  const clashes = ({ key }) => compare(firstIn(index.records, only(key))?.primaryKey ?? entry.key, entry.key);
  if (!index.unique || !entriesFor(index, entry).some(clashes)) return;
  const why = 'at least one key does not satisfy the uniqueness requirements.';
  throw domException('ConstraintError', `Unable to add key to index '${index.name}': ${why}`);
}

/**
 * https://w3c.github.io/IndexedDB/#store-a-record-into-an-object-store
 * @param {UndoLog} undo
 * @param {Store} store
 * @param {{ key?: Key, value: Entry['value'], overwrites: boolean }} record
 */
function put(undo, store, { key, value, overwrites }) {
  if (!key) {
    const generated = store.nextKey ?? Infinity;
    if (generated > LAST_GENERATED_KEY)
      throw domException('ConstraintError', 'The key generator has run out.');
    key = { type: NUMBER, value: generated };
    if (typeof store.keyPath === 'string') {
      const copy = deserialize(value);
      inject(copy, store.keyPath, generated);
      value = serialize(copy);
    }
  }
  const entry = { key, primaryKey: key, value };
  if (!overwrites && firstIn(store.records, only(key))) {
    throw domException('ConstraintError', 'Key already exists in the object store.');
  }
  for (const index of store.builtIndexes) checkUnique(index, entry);
  if (usage.bytes + value.size > QUOTA_IN_MEGABYTES * 2 ** 20) {
    loop.notice(`IndexedDB holds at most ${QUOTA_IN_MEGABYTES} MB here, so a write failed`);
    throw domException('QuotaExceededError', 'The quota has been exceeded.');
  }
  if (store.nextKey && key.type === NUMBER && key.value >= store.nextKey) {
    change(undo, store, { nextKey: key.value < LAST_GENERATED_KEY ? Math.floor(key.value) + 1 : Infinity });
  }
  deleteRange(undo, store, only(key));
  setStored(store, entry, true);
  undo.push(() => setStored(store, entry, false));
  return key;
}

/** @type {(undo: UndoLog, store: Store, range: import('./key-range.js').Range) => void} */
function deleteRange(undo, store, range) {
  // From the end, so that few records move.
  for (const entry of store.records.slice(...spanOf(store.records, range)).reverse()) {
    setStored(store, entry, false);
    undo.push(() => setStored(store, entry, true));
  }
}

/** @type {(undo: UndoLog, store: Store, index: Index) => void} */
function buildIndex(undo, store, index) {
  for (const entry of store.records) {
    checkUnique(index, entry);
    for (const own of entriesFor(index, entry)) insert(index.records, own);
  }
  change(undo, store, { builtIndexes: [...store.builtIndexes, index] });
}

module.exports = { buildIndex, change, deleteRange, put };
