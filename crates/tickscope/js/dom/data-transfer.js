// Lists of files, and what a drag or the clipboard carries: https://html.spec.whatwg.org/#the-datatransfer-interface

/** @typedef {{ type: string, data: any }} Entry Its data is a string or a `File`. */
const loop = require('native:loop');
const { INTERNAL, checkInternal, defineInterface, domException } = require('../web/idl.js');
const { defineList, makeLive } = require('./collections.js');

class FileList {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }
}
defineList(FileList);

/** @type {(files: () => unknown[]) => any} */
const fileListOf = (files) => makeLive(new FileList(INTERNAL), files, (file) => file);

/** @type {(entry: Entry) => boolean} */
const isText = ({ data }) => typeof data === 'string';

class DataTransferItem {
  #entry;

  /**
   * @param {unknown} key
   * @param {Entry} entry
   */
  constructor(key, entry) {
    checkInternal(key);
    this.#entry = entry;
  }

  get kind() {
    return isText(this.#entry) ? 'string' : 'file';
  }
  get type() {
    return this.#entry.type;
  }
  getAsFile() {
    return isText(this.#entry) ? null : this.#entry.data;
  }
  /** @param {Function | null} callback */
  getAsString(callback) {
    if (!callback || !isText(this.#entry)) return;
    const steps = () => void loop.call(callback, undefined, [this.#entry.data]);
    loop.queueTask({ source: 'user-interaction', label: 'getAsString' }, steps);
  }
}
defineInterface(DataTransferItem);

/** A symbol, because a proxy can't pass private fields on. */
const ENTRIES = Symbol('entries');

class DataTransferItemList {
  /**
   * @param {unknown} key
   * @param {Entry[]} entries
   */
  constructor(key, entries) {
    checkInternal(key);
    this[ENTRIES] = entries;
  }

  /** @type {(data: any, type?: unknown) => DataTransferItem} */
  add(data, type) {
    const entry =
      type === undefined ? { type: data.type, data } : { type: `${type}`.toLowerCase(), data: `${data}` };
    if (isText(entry) && this[ENTRIES].some((it) => isText(it) && it.type === entry.type))
      throw domException('NotSupportedError', `An item already exists for type '${entry.type}'.`);
    this[ENTRIES].push(entry);
    return new DataTransferItem(INTERNAL, entry);
  }
  /** @param {number} index */
  remove(index) {
    this[ENTRIES].splice(index >>> 0, 1);
  }
  clear() {
    this[ENTRIES].splice(0);
  }
}
defineList(DataTransferItemList);

/** @type {(format: unknown) => string} */
const typeOf = (format) =>
  `${format}`
    .toLowerCase()
    .replace(/^text$/, 'text/plain')
    .replace(/^url$/, 'text/uri-list');

class DataTransfer {
  /** @type {Entry[]} */
  #entries = [];
  #files = fileListOf(() => this.#entries.filter((it) => !isText(it)).map(({ data }) => data));
  #items = makeLive(
    new DataTransferItemList(INTERNAL, this.#entries),
    () => this.#entries,
    (entry) => new DataTransferItem(INTERNAL, entry),
  );
  dropEffect = 'none';
  effectAllowed = 'none';

  get files() {
    return this.#files;
  }
  get items() {
    return this.#items;
  }
  get types() {
    const types = this.#entries.filter(isText).map(({ type }) => type);
    return Object.freeze(this.#entries.every(isText) ? types : [...types, 'Files']);
  }

  /** @param {unknown} format */
  getData(format) {
    return this.#entries.find((it) => isText(it) && it.type === typeOf(format))?.data ?? '';
  }
  /** @type {(format: unknown, data: unknown) => void} */
  setData(format, data) {
    this.clearData(format);
    this.#entries.push({ type: typeOf(format), data: `${data}` });
  }
  /** @param {unknown} [format] */
  clearData(format) {
    const kept = this.#entries.filter(
      (it) => !isText(it) || (format !== undefined && it.type !== typeOf(format)),
    );
    this.#entries.splice(0, Infinity, ...kept);
  }
  /** Nothing is drawn. */
  setDragImage() {}
}
defineInterface(DataTransfer);

module.exports = { DataTransfer, DataTransferItem, DataTransferItemList, FileList, fileListOf };
