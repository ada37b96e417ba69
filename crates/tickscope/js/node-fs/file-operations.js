// What the calls of `fs` do. Each yields between its system calls, with the name of the next, and other work can
// come between them. Those of `readFile` are measured by `js-fixtures/node/file-hops.js`.

const { node: traits } = require('../hosts/profile.js');
const descriptors = require('./file-descriptors.js');
const { Dirent, Stats } = require('./file-entries.js');
const { attempt, systemError, toPath } = require('./file-errors.js');
const overlay = require('./overlay.js');
const { dirname, join, resolve } = require('../node/path.js');

/** @typedef {Generator<string, unknown, void>} Steps */

/** `readFile` asks for this many bytes at a time. */
const CHUNK = 512 * 1024;
const COPYFILE_EXCL = 1;
const [BLOCK, TMPFS_MAGIC] = [4096, 0x01021994];

/** @type {(options: any) => string | undefined} */
const encodingOf = (options) => (typeof options === 'string' ? options : options?.encoding) ?? undefined;

/** @type {(data: unknown, encoding?: string) => Uint8Array} */
const toBytes = (data, encoding) => require('../node/encodings.js').toBytes(data, 'data', encoding);

/** @type {(target: string | number, flags: string, use: (descriptor: number) => Steps) => Steps} */
function* withFile(target, flags, use) {
  if (typeof target === 'number') return yield* use(target);
  yield 'open';
  const descriptor = descriptors.open(target, flags);
  try {
    return yield* use(descriptor);
  } finally {
    yield 'close';
    descriptors.close(descriptor);
  }
}

/** @type {(target: string | number, options?: any) => Steps} */
const readFile = (target, options) =>
  withFile(target, options?.flag ?? 'r', function* (descriptor) {
    yield 'fstat';
    const { kind, size } = descriptors.stat(descriptor);
    /** @type {Uint8Array[]} */
    const chunks = [];
    for (let left = size; !chunks.length || (left > 0 && chunks.at(-1)?.length); left -= CHUNK) {
      yield 'read';
      if (kind === 'directory' && traits?.namesPathOfRead) throw systemError('EISDIR', 'read', `${target}`);
      chunks.push(descriptors.read(descriptor, size ? Math.min(left, CHUNK) : CHUNK));
    }
    const [bytes, encoding] = [require('../web/bytes.js').joinBytes(chunks), encodingOf(options)];
    return encoding
      ? require('../node/encodings.js').decode(new Uint8Array(bytes), encoding)
      : require('../node/buffer.js').Buffer.from(bytes);
  });

/** @type {(steps: Steps) => Steps} */
function* inOneJob(steps) {
  yield '';
  return runToEnd(steps);
}

/** @type {(steps: Steps) => any} */
function runToEnd(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** @type {(flags: string) => (target: string | number, data: unknown, options?: any) => Steps} */
const writeWith = (flags) => (target, data, options) => {
  const bytes = toBytes(data, encodingOf(options));
  return withFile(target, options?.flag ?? flags, function* (descriptor) {
    yield 'write';
    descriptors.write(descriptor, bytes);
  });
};

/** @param {string} syscall @returns {(path: string, options: any) => unknown} */
const statWith = (syscall) => (path, options) => {
  try {
    return new Stats(attempt(syscall, [path], (file) => overlay.stat(file, syscall === 'stat')));
  } catch (/** @type {any} */ error) {
    if (options?.throwIfNoEntry === false && error.code === 'ENOENT') return undefined;
    throw error;
  }
};

/** @type {(path: string) => string | undefined} The first folder that it had to make. */
function makeAll(path) {
  if (overlay.typeOf(path) === 'directory') return undefined;
  const first = makeAll(dirname(path));
  overlay.makeDirectory(path);
  return first ?? path;
}

/** @type {(syscall: string, path: string, changes: Partial<overlay.Status>) => void} */
const setAttributes = (syscall, path, changes) =>
  attempt(syscall, [path], (file) => overlay.touch(overlay.realPath(file), changes));

/** @type {(syscall: string) => (path: string, accessed: unknown, modified: any) => void} */
const setTimesWith = (syscall) => (path, _, time) =>
  setAttributes(syscall, path, { modified: time instanceof Date ? time.getTime() : time * 1000 });

/** @type {(syscall: string) => (path: string, uid: number, gid: number) => void} -1 changes nothing. */
const setOwnerWith = (syscall) => (path, uid, gid) =>
  setAttributes(syscall, path, { ...(uid >= 0 && { uid }), ...(gid >= 0 && { gid }) });

/** The memory that holds the program's writes, as a tmpfs. @param {string} path */
function statfs(path) {
  attempt('statfs', [path], overlay.realPath);
  const [blocks, free] = [overlay.CAPACITY, overlay.room()].map((size) => Math.floor(size / BLOCK));
  return { type: TMPFS_MAGIC, bsize: BLOCK, blocks, bfree: free, bavail: free, files: blocks, ffree: free };
}

/** @type {Record<string, (path: string, ...rest: any[]) => unknown>} These make one system call. */
const onPaths = {
  access: (path) => void attempt('access', [path], overlay.realPath),
  realpath: (path) => attempt('realpath', [path], overlay.realPath),
  stat: statWith('stat'),
  lstat: statWith('lstat'),
  readdir(path, options) {
    const found = [];
    const folders = [''];
    for (const folder of folders) {
      const parent = folder ? join(path, folder) : path;
      for (const [name, type] of attempt('scandir', [parent], overlay.list)) {
        found.push(options?.withFileTypes ? new Dirent(name, type, parent) : join(folder, name));
        if (options?.recursive && type === 'directory') folders.push(join(folder, name));
      }
    }
    return found;
  },
  opendir: (path, options) =>
    new (require('./directory.js').Dir)(
      path,
      /** @type {unknown[]} */ (onPaths.readdir(path, { ...options, withFileTypes: true })),
    ),
  mkdir: (path, options) => attempt('mkdir', [path], options?.recursive ? makeAll : overlay.makeDirectory),
  mkdtemp(prefix) {
    const path = prefix + require('native:loop').random().toString(36).padEnd(8, '0').slice(2, 8);
    attempt('mkdtemp', [path], overlay.makeDirectory);
    return path;
  },
  rename: (from, to) => attempt('rename', [from, toPath(to)], overlay.rename),
  copyFile: (from, to, mode) =>
    attempt('copyfile', [from, toPath(to)], (source, target) => {
      const bytes = overlay.read(source).slice();
      if (mode & COPYFILE_EXCL && overlay.typeOf(target)) throw 'EEXIST';
      const file = overlay.fileToChange(target);
      file.resize(0);
      file.write(bytes, 0);
      overlay.touch(target);
    }),
  unlink: (path) =>
    attempt('unlink', [path], (file) => {
      if (overlay.stat(file, false).kind === 'directory') throw 'EISDIR';
      overlay.remove(file);
    }),
  rmdir: (path) =>
    attempt('rmdir', [path], (folder) => {
      if (overlay.list(folder).length) throw 'ENOTEMPTY';
      overlay.remove(folder);
    }),
  open: descriptors.open,
  chmod: (path, mode) =>
    setAttributes('chmod', path, { mode: typeof mode === 'string' ? parseInt(mode, 8) : mode }),
  utimes: setTimesWith('utime'),
  lutimes: setTimesWith('lutime'),
  chown: setOwnerWith('chown'),
  lchown: setOwnerWith('lchown'),
  link: (existing, path) => attempt('link', [existing, toPath(path)], overlay.makeHardLink),
  symlink: (target, path) =>
    attempt('symlink', [target, toPath(path)], (_, link) => overlay.makeLink(link, target)),
  readlink: (path) => attempt('readlink', [path], overlay.readLink),
  statfs,
};

/** @type {Record<string, (descriptor: number, ...rest: any[]) => unknown>} */
const onDescriptors = {
  close: descriptors.close,
  fstat: (descriptor) => new Stats(descriptors.stat(descriptor)),
  fsync: (descriptor) => void descriptors.stat(descriptor),
  fdatasync: (descriptor) => void descriptors.stat(descriptor),
  fchmod: (descriptor, mode) => onPaths.chmod(descriptors.pathOf(descriptor), mode),
  fchown: (descriptor, ...owner) => onPaths.chown(descriptors.pathOf(descriptor), ...owner),
  futimes: (descriptor, ...times) => onPaths.utimes(descriptors.pathOf(descriptor), ...times),
  writev: (descriptor, buffers, position) =>
    descriptors.write(descriptor, require('../node/buffer.js').Buffer.concat(buffers), position),
  readv(descriptor, buffers, position) {
    let total = 0;
    for (const buffer of buffers)
      total += Number(
        onDescriptors.read(descriptor, buffer, {
          position: position >= 0 && position !== null ? position + total : null,
        }),
      );
    return total;
  },
  ftruncate: (descriptor, size = 0) => descriptors.truncate(descriptor, size),
  read(descriptor, buffer, ...rest) {
    const given =
      typeof rest[0] === 'object' ? rest[0] : { offset: rest[0], length: rest[1], position: rest[2] };
    const { offset = 0, length = buffer.byteLength - offset, position } = given ?? {};
    const bytes = descriptors.read(descriptor, length, position);
    toBytes(buffer).set(bytes, offset);
    return bytes.length;
  },
  write(descriptor, data, ...rest) {
    if (typeof data === 'string') return descriptors.write(descriptor, toBytes(data, rest[1]), rest[0]);
    const [offset = 0, length = Infinity, position] = rest;
    return descriptors.write(descriptor, toBytes(data).subarray(offset, offset + length), position);
  },
};

/**
 * An entry at a time, so a file that is written meanwhile makes it fail with ENOTEMPTY. One that is gone already doesn't.
 * @type {(path: string, isDirectory: boolean) => Steps}
 */
function* removeTree(path, isDirectory) {
  const exists = () => overlay.typeOf(resolve(path)) !== undefined;
  yield isDirectory ? 'rmdir' : 'unlink';
  if (isDirectory && exists() && overlay.list(resolve(path)).length > 0) {
    yield 'scandir';
    for (const [name, kind] of exists() ? overlay.list(resolve(path)) : [])
      yield* removeTree(join(path, name), kind === 'directory');
    yield 'rmdir';
  }
  return exists() ? onPaths[isDirectory ? 'rmdir' : 'unlink'](path) : undefined;
}

/** @type {Record<string, (target: any, ...rest: any[]) => Steps>} */
const operations = {
  readFile: traits?.readsFileInOneJob ? (target, options) => inOneJob(readFile(target, options)) : readFile,
  writeFile: writeWith('w'),
  appendFile: writeWith('a'),
  truncate: (path, size = 0) =>
    withFile(path, 'r+', function* (descriptor) {
      yield 'ftruncate';
      descriptors.truncate(descriptor, size);
    }),
  *rm(path, options) {
    yield 'lstat';
    const stats = /** @type {any} */ (onPaths.lstat(path, { throwIfNoEntry: !options?.force }));
    if (stats?.isDirectory() && !options?.recursive)
      throw require('../node/errors.js').codedError(
        Error,
        'ERR_FS_EISDIR',
        `Path is a directory: rm returned EISDIR (is a directory) ${path}`,
      );
    yield 'lstat';
    if (!stats) return;
    yield* removeTree(path, stats.isDirectory());
  },
  *cp(from, to, options) {
    yield 'stat';
    if (!(/** @type {any} */ (onPaths.stat(from, {})).isDirectory())) {
      onPaths.mkdir(dirname(resolve(`${to}`)), { recursive: true });
      yield 'copyfile';
      if (options?.force !== false || !overlay.typeOf(resolve(`${to}`))) onPaths.copyFile(from, to);
    } else if (options?.recursive) {
      yield 'mkdir';
      onPaths.mkdir(`${to}`, { recursive: true });
      for (const [name] of attempt('scandir', [from], overlay.list))
        yield* operations.cp(join(from, name), join(`${to}`, name), options);
    } else {
      const message = `Path is a directory: cp returned EISDIR (${from} is a directory (not copied)) ${from}`;
      throw require('../node/errors.js').codedError(Error, 'ERR_FS_EISDIR', message);
    }
  },
};
for (const [name, call] of Object.entries({ ...onPaths, ...onDescriptors })) {
  operations[name] = function* (target, ...rest) {
    yield '';
    return call(/** @type {never} */ (target), ...rest);
  };
}

module.exports = { ON_DESCRIPTORS: Object.keys(onDescriptors), operations, runToEnd };
