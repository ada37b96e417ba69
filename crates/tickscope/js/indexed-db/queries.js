// The ways to read, which stores and indexes share.

const { deserialize } = require('../web/deserialize.js');
const { checkArguments } = require('../web/idl.js');
const { openCursor, toCount } = require('./cursor.js');
const { rangeOf, toOptionalRange, toRange } = require('./key-range.js');
const { fromKey } = require('./keys.js');
const { firstIn, seek, spanOf } = require('./records.js');

/**
 * @typedef {import('./source.js').Source} Source
 * @typedef {(entry: import('./records.js').Entry) => unknown} Reader
 */

const DIRECTIONS = ['next', 'nextunique', 'prev', 'prevunique'];

/** @type {Reader} */
const readValue = ({ value }) => deserialize(value);
/** @type {Reader} */
const readKey = ({ primaryKey }) => fromKey(primaryKey);

/** @param {unknown} value */
function toDirection(value = 'next') {
  if (DIRECTIONS.includes(`${value}`)) return `${value}`;
  throw new TypeError(`The provided value '${value}' is not a valid enum value of type IDBCursorDirection.`);
}

/** @type {(source: Source, method: string, args: unknown[], read: Reader) => object} */
function getFirst(source, method, args, read) {
  checkArguments(args.length, 1, method);
  source.checkUsable();
  const range = toRange(args[0]);
  return source.request(method, () => {
    const entry = firstIn(source.table.records, range);
    return entry && read(entry);
  });
}

/**
 * https://w3c.github.io/IndexedDB/#create-a-request-to-retrieve-multiple-items
 * @type {(source: Source, method: string, args: any[], read: Reader) => object}
 */
function getAll(source, method, [query, count = 0], read) {
  count = toCount(count);
  source.checkUsable();
  const isOptions =
    Object(query) === query && Object.getPrototypeOf(query) === Object.prototype && !rangeOf(query);
  const options = isOptions ? query : { query, count };
  const [limit, direction] = [toCount(options.count ?? 0) || Infinity, toDirection(options.direction)];
  const range = toOptionalRange(options.query);
  return source.request(method, () => {
    const { records } = source.table;
    const [start, end] = spanOf(records, range);
    if (direction === 'next') return Array.from(records.slice(start, Math.min(end, start + limit)), read);
    const found = [];
    for (let entry; found.length < limit && (entry = seek(records, range, direction, entry));)
      found.push(read(entry));
    return found;
  });
}

/** @type {(source: Source, args: unknown[], hasValues: boolean) => object} */
function open(source, [query, direction], hasValues) {
  const checked = toDirection(direction);
  source.checkUsable();
  return openCursor(source, toOptionalRange(query), checked, hasValues);
}

/** @type {Record<string, (source: Source, args: unknown[]) => object>} */
const QUERIES = {
  get: (source, args) => getFirst(source, 'get', args, readValue),
  getKey: (source, args) => getFirst(source, 'getKey', args, readKey),
  getAll: (source, args) => getAll(source, 'getAll', args, readValue),
  getAllKeys: (source, args) => getAll(source, 'getAllKeys', args, readKey),
  openCursor: (source, args) => open(source, args, true),
  openKeyCursor: (source, args) => open(source, args, false),
  count(source, [query]) {
    source.checkUsable();
    const range = toOptionalRange(query);
    return source.request('count', () => {
      const [start, end] = spanOf(source.table.records, range);
      return end - start;
    });
  },
};

/** @type {(prototype: object, sourceOf: (handle: any) => Source) => void} */
function defineQueries(prototype, sourceOf) {
  for (const [name, query] of Object.entries(QUERIES)) {
    Object.assign(prototype, {
      [name](/** @type {unknown[]} */ ...args) {
        return query(sourceOf(this), args);
      },
    });
  }
}

module.exports = { defineQueries };
