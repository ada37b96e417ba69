// Open files. Each function is one system call.

const { attempt, systemError } = require('./file-errors.js');
const overlay = require('./overlay.js');

/**
 * @typedef {object} OpenFile
 * @property {string} path
 * @property {ReturnType<typeof overlay.fileToChange>} [file] If it is open for writing.
 * @property {Uint8Array} [bytes] Otherwise, its content as of the first read.
 * @property {number} position
 * @property {string} flags
 */

/** @type {Map<unknown, OpenFile>} */
const openFiles = new Map();
/** Those below are the standard streams and Node's own. */
let lastDescriptor = 16;

/** @param {number} bits Of `fs.constants`. */
function spell(bits) {
  const [writes, reads, isExclusive, truncates, appends] = [
    bits & 3,
    ~bits & 1,
    bits & 128,
    bits & 512,
    bits & 1024,
  ];
  if (!(truncates || appends || bits & 64)) return writes ? 'r+' : 'r';
  return `${appends || !(truncates || isExclusive) ? 'a' : 'w'}${isExclusive ? 'x' : ''}${reads ? '+' : ''}`;
}

/** @type {(path: string, flags?: unknown) => number} */
function open(path, flags = 'r') {
  if (typeof flags === 'number') flags = spell(flags);
  if (typeof flags !== 'string' || !/^(rs?|[wa]x?|as)\+?$/.test(flags))
    throw require('../node/errors.js').codedError(
      TypeError,
      'ERR_INVALID_ARG_VALUE',
      `The argument 'flags' is invalid. Received '${flags}'`,
    );
  return attempt('open', [path], (absolute) => {
    if (flags[0] === 'r') overlay.stat(absolute, true);
    else if (flags.includes('x') && overlay.typeOf(absolute)) throw 'EEXIST';
    const existed = flags[0] === 'w' && overlay.typeOf(absolute);
    const file = /[wa+]/.test(flags) ? overlay.fileToChange(absolute) : undefined;
    if (flags[0] === 'w') file?.resize(0);
    if (existed) overlay.touch(absolute);
    openFiles.set(++lastDescriptor, { path: absolute, file, position: 0, flags });
    return lastDescriptor;
  });
}

/** @type {<T>(syscall: string, descriptor: unknown, action: (it: OpenFile) => T) => T} */
function withOpen(syscall, descriptor, action) {
  const it = openFiles.get(descriptor);
  if (!it) throw systemError('EBADF', syscall);
  return attempt(syscall, [], () => action(it));
}

/** @type {(position: unknown) => position is number} */
const isGiven = (position) => typeof position === 'number' && position >= 0;

/** @type {(descriptor: unknown, length: number, position?: unknown) => Uint8Array} */
const read = (descriptor, length, position) =>
  withOpen('read', descriptor, (it) => {
    if (!/[r+]/.test(it.flags)) throw 'EBADF';
    const start = isGiven(position) ? position : it.position;
    const bytes = (it.file?.bytes ?? (it.bytes ??= overlay.read(it.path))).slice(start, start + length);
    if (!isGiven(position)) it.position += bytes.length;
    return bytes;
  });

/** @type {(descriptor: unknown, bytes: Uint8Array, position?: unknown) => number} */
function write(descriptor, bytes, position) {
  if (descriptor === 1 || descriptor === 2) {
    require('native:loop').write(
      descriptor === 1 ? 'stdout' : 'stderr',
      require('../node/encodings.js').decode(bytes),
    );
    return bytes.length;
  }
  return withOpen('write', descriptor, (it) => {
    if (!it.file) throw 'EBADF';
    it.file.write(bytes, it.flags[0] === 'a' ? it.file.size : isGiven(position) ? position : it.position);
    if (!isGiven(position)) it.position += bytes.length;
    overlay.touch(it.path);
    return bytes.length;
  });
}

/** @type {(descriptor: unknown) => ReturnType<typeof overlay.stat>} */
const stat = (descriptor) =>
  withOpen('fstat', descriptor, ({ file, path }) => {
    const status =
      file && !overlay.typeOf(path) ? { kind: file.type, modified: 0 } : overlay.stat(path, true);
    return { size: 0, ...status, ...(file && { size: file.size }) };
  });

/** @type {(descriptor: unknown, size: number) => void} */
const truncate = (descriptor, size) =>
  withOpen('ftruncate', descriptor, ({ file, path }) => {
    if (!file) throw 'EINVAL';
    file.resize(size);
    overlay.touch(path);
  });

/** @param {unknown} descriptor */
const close = (descriptor) => withOpen('close', descriptor, () => void openFiles.delete(descriptor));

/** @param {unknown} descriptor */
const pathOf = (descriptor) => withOpen('fstat', descriptor, ({ path }) => path);

module.exports = { close, open, pathOf, read, stat, truncate, write };
