// What the calls of `fs` do, apart from when they answer.

const loop = require('native:loop');
const native = require('native:node');
const { join, resolve } = require('./path.js');

/** @type {Record<string, [errno: number, description: string]>} */
const SYSTEM_ERRORS = {
  ENOENT: [-2, 'no such file or directory'],
  EIO: [-5, 'i/o error'],
  EACCES: [-13, 'permission denied'],
  ENOTDIR: [-20, 'not a directory'],
  EISDIR: [-21, 'illegal operation on a directory'],
  EROFS: [-30, 'read-only file system'],
};
const constants = { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1 };

/** @param {string} code @param {string} syscall @param {string} [path] */
function systemError(code, syscall, path) {
  const [errno, description] = SYSTEM_ERRORS[code];
  const error = new Error(`${code}: ${description}, ${syscall}${path === undefined ? '' : ` '${path}'`}`);
  return Object.assign(error, { errno, code, syscall }, path !== undefined && { path });
}

/** @template T @param {string} syscall @param {string} path @param {(absolute: string) => T} action */
function attempt(syscall, path, action) {
  try {
    return action(path && resolve(path));
  } catch (code) {
    if (typeof code !== 'string') throw code;
    if (code === 'EACCES')
      loop.notice('a program can read only the files under its root, which `--root` sets');
    throw code === 'EISDIR' ? systemError(code, 'read') : systemError(code, syscall, path);
  }
}

/** @param {any} path */
function toPath(path) {
  if (typeof path === 'string') return path;
  if (path instanceof Uint8Array) return require('./encodings.js').decode(path);
  if (path?.href) return require('./url.js').fileURLToPath(path);
  throw require('./errors.js').wrongType('path', 'of type string or an instance of Buffer or URL', path);
}

class Entry {
  #type;

  /** @param {native.FileType} type */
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
  /** @param {string} name @param {native.FileType} type @param {string} parentPath */
  constructor(name, type, parentPath) {
    super(type);
    this.name = name;
    this.parentPath = this.path = parentPath;
  }
}

/** DEVIATION: every file's times are the start of the run, so that a run prints the same everywhere. */
class Stats extends Entry {
  /** @param {native.FileType} type @param {number} size */
  constructor(type, size) {
    super(type);
    this.size = size;
    for (const name of ['atime', 'mtime', 'ctime', 'birthtime']) {
      Object.assign(this, { [`${name}Ms`]: loop.timeOrigin, [name]: new Date(loop.timeOrigin) });
    }
  }
}

/** @param {string} syscall @returns {(path: string, options: any) => Stats | undefined} */
const statWith = (syscall) => (path, options) => {
  try {
    return new Stats(...attempt(syscall, path, (file) => native.stat(file, syscall === 'stat')));
  } catch (/** @type {any} */ error) {
    if (options?.throwIfNoEntry === false && error.code === 'ENOENT') return undefined;
    throw error;
  }
};

/** @param {string} syscall @returns {(path: string) => never} */
const refuse = (syscall) => (path) => {
  loop.notice('`fs` is read-only here: a program changes no file');
  throw systemError('EROFS', syscall, path);
};

/** @type {Record<string, (path: string, options?: any) => unknown>} */
const operations = {
  readFile(path, options) {
    const bytes = attempt('open', path, native.readFile);
    const encoding = typeof options === 'string' ? options : options?.encoding;
    return encoding
      ? require('./encodings.js').decode(new Uint8Array(bytes), encoding)
      : require('./buffer.js').Buffer.from(bytes);
  },
  readdir(path, options) {
    const found = [];
    const folders = [''];
    for (const folder of folders) {
      const parent = folder ? join(path, folder) : path;
      for (const [name, type] of attempt('scandir', parent, native.readDirectory)) {
        found.push(options?.withFileTypes ? new Dirent(name, type, parent) : join(folder, name));
        if (options?.recursive && type === 'directory') folders.push(join(folder, name));
      }
    }
    return found;
  },
  stat: statWith('stat'),
  lstat: statWith('lstat'),
  realpath: (path) => attempt('realpath', path, native.realPath),
  access(path, mode) {
    attempt('access', path, native.realPath);
    if (mode & constants.W_OK) throw systemError('EROFS', 'access', path);
  },
  writeFile: refuse('open'),
  appendFile: refuse('open'),
  copyFile: refuse('copyfile'),
  mkdir: refuse('mkdir'),
  rename: refuse('rename'),
  rm: refuse('rm'),
  rmdir: refuse('rmdir'),
  unlink: refuse('unlink'),
};

module.exports = { Dirent, Stats, constants, operations, toPath };
