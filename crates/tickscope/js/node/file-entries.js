// What `stat` and `readdir` tell of a file.

const loop = require('native:loop');

/** @typedef {ReturnType<typeof import('native:node').stat>[0]} FileType */

class Entry {
  #type;

  /** @param {FileType} type */
  constructor(type) {
    this.#type = type;
  }
  isFile() {
    return this.#type === 'file';
  }
  isDirectory() {
    return this.#type === 'directory';
  }
  isSymbolicLink() {
    return this.#type === 'symlink';
  }
}

class Dirent extends Entry {
  /** @param {string} name @param {FileType} type @param {string} parentPath */
  constructor(name, type, parentPath) {
    super(type);
    this.name = name;
    this.parentPath = this.path = parentPath;
  }
}

/** DEVIATION: every file's times are the start of the run, so that a run prints the same everywhere. */
class Stats extends Entry {
  /** @param {FileType} type @param {number} size */
  constructor(type, size) {
    super(type);
    this.size = size;
    for (const name of ['atime', 'mtime', 'ctime', 'birthtime']) {
      Object.assign(this, { [`${name}Ms`]: loop.timeOrigin, [name]: new Date(loop.timeOrigin) });
    }
  }
}

module.exports = { Dirent, Stats };
