// What `stat` and `readdir` tell of a file.

/** @typedef {import('./overlay.js').Status['kind']} FileType */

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
for (const name of ['isBlockDevice', 'isCharacterDevice', 'isFIFO', 'isSocket'])
  Object.defineProperty(Entry.prototype, name, { value: () => false, writable: true, configurable: true });

class Dirent extends Entry {
  /** @param {string} name @param {FileType} type @param {string} parentPath */
  constructor(name, type, parentPath) {
    super(type);
    this.name = name;
    this.parentPath = this.path = parentPath;
  }
}

/** The bits of a mode that give the type, and the usual permissions. */
const MODES = {
  file: [0o100000, 0o644],
  directory: [0o40000, 0o755],
  symlink: [0o120000, 0o777],
  other: [0o10000, 0o644],
};

/** DEVIATION: a file's four times are all that of its last change, and every file has one inode. */
class Stats extends Entry {
  /** @param {import('./overlay.js').Status} status */
  constructor({ kind, size, modified, mode = MODES[kind][1], uid = 1000, gid = 1000 }) {
    super(kind);
    Object.assign(this, {
      dev: 1,
      mode: MODES[kind][0] | mode,
      nlink: 1,
      uid,
      gid,
      rdev: 0,
      blksize: 4096,
      ino: 0,
    });
    this.size = size;
    this.blocks = Math.ceil(size / 4096) * 8;
    for (const name of ['atime', 'mtime', 'ctime', 'birthtime'])
      Object.assign(this, { [`${name}Ms`]: modified, [name]: new Date(Math.round(modified)) });
  }
}

module.exports = { Dirent, Stats };
