// https://nodejs.org/docs/latest-v20.x/api/fs.html
// Writes go to memory, never to the disk.

const loop = require('native:loop');
const { AbortError, checkType } = require('../node/errors.js');
const { Dirent, Stats } = require('./file-entries.js');
const { toPath } = require('./file-errors.js');
const { ON_DESCRIPTORS, operations, runToEnd } = require('./file-operations.js');
const { defineLazily } = require('../node/lazy.js');
const { submit } = require('../node/thread-pool.js');

const constants = require('../node/recorded.js').recorded('fs').constants;

/** @type {(name: string, args: any[]) => import('./file-operations.js').Steps} */
const stepsOf = (name, [target, ...rest]) =>
  operations[name](typeof target === 'number' ? target : toPath(target), ...rest);

/** @type {(args: any[]) => any} */
const signalIn = (args) => args.slice(1).find((it) => it?.signal)?.signal;

/**
 * Each system call takes effect as it comes back to the loop, in a poll phase of its own.
 * @type {(name: string, args: any[], done: (error: unknown, result?: unknown) => void) => void}
 */
function perform(name, args, done) {
  const [steps, origin] = [stepsOf(name, args), loop.origin()];
  let signal = signalIn(args);
  function advance() {
    const abort = signal?.aborted && new AbortError(signal);
    if (abort) signal = undefined;
    let step;
    try {
      step = abort ? steps.throw(abort) : steps.next();
    } catch (error) {
      return done(error);
    }
    if (!step.done) submit(`fs.${name}${step.value && `: ${step.value}`}`, advance, origin);
    else if (step.value === undefined) done(null);
    else done(null, step.value);
  }
  advance();
}

/** @type {(name: string, args: any[]) => any} */
const performAtOnce = (name, args) => runToEnd(stepsOf(name, args));

/** @type {(name: string, args: any[]) => Promise<any>} */
const promise = (name, args) =>
  new Promise((resolve, reject) =>
    perform(name, args, (error, result) => (error ? reject(error) : resolve(result))),
  );

/** @param {number} fd */
const fileHandle = (fd) => ({
  fd,
  close: () => promise('close', [fd]),
  stat: () => promise('fstat', [fd]),
  sync: () => promise('fsync', [fd]),
  datasync: () => promise('fdatasync', [fd]),
  chmod: (/** @type {unknown} */ mode) => promise('fchmod', [fd, mode]),
  chown: (/** @type {unknown[]} */ ...owner) => promise('fchown', [fd, ...owner]),
  utimes: (/** @type {unknown[]} */ ...times) => promise('futimes', [fd, ...times]),
  truncate: (size = 0) => promise('ftruncate', [fd, size]),
  readFile: (/** @type {unknown[]} */ ...args) => promise('readFile', [fd, ...args]),
  writeFile: (/** @type {unknown[]} */ ...args) => promise('writeFile', [fd, ...args]),
  appendFile: (/** @type {unknown[]} */ ...args) => promise('appendFile', [fd, ...args]),
  read: async (/** @type {unknown[]} */ ...args) => ({
    bytesRead: await promise('read', [fd, ...args]),
    buffer: args[0],
  }),
  write: async (/** @type {unknown[]} */ ...args) => ({
    bytesWritten: await promise('write', [fd, ...args]),
    buffer: args[0],
  }),
});

/** @param {unknown} path */
function existsSync(path) {
  try {
    return Boolean(performAtOnce('stat', [path]));
  } catch {
    return false;
  }
}

/** @type {(path: unknown, callback: Function) => void} */
function exists(path, callback) {
  checkType(callback, 'function', 'cb');
  submit('fs.exists', () => callback(existsSync(path)));
}
Object.defineProperty(exists, Symbol.for('nodejs.util.promisify.custom'), {
  value: (/** @type {unknown} */ path) => new Promise((resolve) => exists(path, resolve)),
});

/** @type {Record<string, unknown>} */
const promises = {
  constants,
  watch: (/** @type {[unknown]} */ ...args) => require('./watch.js').changes(...args),
};
/** @type {Record<string, any>} */
const fs = {
  exists,
  /** @param {unknown} path @param {{ type?: string }} [options] */
  openAsBlob: async (path, options) =>
    new (require('../web/blob.js').Blob)([performAtOnce('readFile', [path])], options),
  watch: (/** @type {[unknown]} */ ...args) => require('./watch.js').watch(...args),
  watchFile: (/** @type {[unknown, unknown]} */ ...args) => require('./polling.js').watchFile(...args),
  unwatchFile: (/** @type {[unknown]} */ ...args) => require('./polling.js').unwatchFile(...args),
  Dirent,
  Stats,
  constants,
  existsSync,
  promises,
};

for (const name of Object.keys(operations)) {
  fs[`${name}Sync`] = (/** @type {unknown[]} */ ...args) => performAtOnce(name, args);
  fs[name] = (/** @type {any[]} */ ...args) => {
    const callback = name === 'close' && args.length === 1 ? () => {} : args.pop();
    checkType(callback, 'function', 'cb');
    const passesBuffer = ['read', 'readv', 'write', 'writev'].includes(name);
    perform(name, args, passesBuffer ? (error, size) => callback(error, size, args[1]) : callback);
  };
  if (!ON_DESCRIPTORS.includes(name))
    promises[name] = (/** @type {unknown[]} */ ...args) => promise(name, args);
}
for (const name of ['realpath', 'realpathSync']) fs[name].native = fs[name];
promises.open = (/** @type {unknown[]} */ ...args) => promise('open', args).then(fileHandle);

const streams = () => require('./file-streams.js').streamsOf(fs);
defineLazily(fs, {
  Dir: () => require('./directory.js').Dir,
  FileReadStream: () => streams().ReadStream,
  FileWriteStream: () => streams().WriteStream,
  ReadStream: () => streams().ReadStream,
  WriteStream: () => streams().WriteStream,
});
fs.createReadStream = (/** @type {unknown[]} */ ...args) =>
  Reflect.construct(/** @type {Function} */ (fs.ReadStream), args);
fs.createWriteStream = (/** @type {unknown[]} */ ...args) =>
  Reflect.construct(/** @type {Function} */ (fs.WriteStream), args);

module.exports = fs;
