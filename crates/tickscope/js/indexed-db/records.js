// The sorted list of a store or an index.

const { isAbove, isBelow } = require('./key-range.js');
const { compare } = require('./keys.js');

/**
 * @typedef {import('./keys.js').Key} Key
 * @typedef {import('./key-range.js').Range} Range
 * @typedef {{ key: Key, primaryKey: Key, value: import('../web/serialize.js').Serialized }} Entry
 */

/** @type {(records: Entry[], isBefore: (entry: Entry) => boolean) => number} How many records are before a point. */
function countBefore(records, isBefore) {
  let [low, high] = [0, records.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(records[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @type {(a: Entry, b: { key: Key, primaryKey?: Key }) => number} */
const compareEntries = (a, b) =>
  compare(a.key, b.key) || (b.primaryKey ? compare(a.primaryKey, b.primaryKey) : 0);

/** @type {(records: Entry[], range: Range) => [start: number, end: number]} */
const spanOf = (records, range) => [
  countBefore(records, ({ key }) => isBelow(key, range)),
  countBefore(records, ({ key }) => !isAbove(key, range)),
];

/** @type {(records: Entry[], range: Range) => Entry | undefined} */
function firstIn(records, range) {
  const [start, end] = spanOf(records, range);
  return start < end ? records[start] : undefined;
}

/** @type {(records: Entry[], entry: Entry) => number} */
const placeOf = (records, entry) => countBefore(records, (other) => compareEntries(other, entry) < 0);
/** @type {(records: Entry[], entry: Entry) => unknown} */
const insert = (records, entry) => records.splice(placeOf(records, entry), 0, entry);
/** @type {(records: Entry[], entry: Entry) => unknown} */
const remove = (records, entry) => records.splice(placeOf(records, entry), 1);

/**
 * https://w3c.github.io/IndexedDB/#iterate-a-cursor, for one step.
 * @param {Entry[]} records
 * @param {Range} range
 * @param {string} direction
 * @param {Entry} [from] The cursor's position.
 * @param {{ key: Key, primaryKey?: Key }} [goal] Where it is to get at least.
 */
function seek(records, range, direction, from, goal) {
  const [start, end] = spanOf(records, range);
  const isUnique = direction.endsWith('unique');
  /** @type {(point: { key: Key, primaryKey?: Key }, orEqual: boolean) => number} */
  const before = (point, orEqual) => countBefore(records, (entry) => compareEntries(entry, point) < +orEqual);
  const position = from && isUnique ? { key: from.key } : from;
  if (direction.startsWith('next')) {
    const at = Math.max(start, position ? before(position, true) : 0, goal ? before(goal, false) : 0);
    return at < end ? records[at] : undefined;
  }
  const at = Math.min(end, position ? before(position, false) : end, goal ? before(goal, true) : end) - 1;
  if (at < start) return undefined;
  return records[isUnique ? before({ key: records[at].key }, false) : at];
}

module.exports = { compareEntries, firstIn, insert, remove, seek, spanOf };
