// https://nodejs.org/docs/latest-v20.x/api/fs.html#class-fsdir

const { codedError } = require('../node/errors.js');
const { submit } = require('../node/thread-pool.js');

/** @type {(label: string, work: () => unknown, callback?: Function) => unknown} Gives a promise unless it has a callback. */
function later(label, work, callback) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const done =
    callback ?? ((/** @type {unknown[]} */ ...[error, result]) => (error ? reject(error) : resolve(result)));
  submit(label, () => {
    let result;
    try {
      result = work();
    } catch (error) {
      return done(error);
    }
    return done(null, result);
  });
  return callback ? undefined : promise;
}

/** DEVIATION: it lists the entries that the folder had when it was opened. */
class Dir {
  /** @type {Iterator<unknown> | undefined} */
  #entries;

  /** @param {string} path @param {unknown[]} entries */
  constructor(path, entries) {
    this.path = path;
    this.#entries = entries.values();
  }

  readSync() {
    if (!this.#entries) throw codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
    return this.#entries.next().value ?? null;
  }
  closeSync() {
    this.readSync();
    this.#entries = undefined;
  }
  /** @param {Function} [callback] */
  read(callback) {
    return later('dir.read', () => this.readSync(), callback);
  }
  /** @param {Function} [callback] */
  close(callback) {
    return later('dir.close', () => this.closeSync(), callback);
  }
  async *[Symbol.asyncIterator]() {
    try {
      for (let entry; (entry = await this.read());) yield entry;
    } finally {
      await this.close();
    }
  }
}

module.exports = { Dir };
