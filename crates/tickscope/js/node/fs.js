// https://nodejs.org/docs/latest-v20.x/api/fs.html
// UNSUPPORTED: file descriptors, streams and watching.

const loop = require('native:loop');
const { AbortError, checkType, unsupplied } = require('./errors.js');
const { Dirent, Stats, constants, operations, toPath } = require('./file-operations.js');
const { submit } = require('./thread-pool.js');

/** `readFile` asks for this many bytes at a time. */
const CHUNK = 512 * 1024;

/**
 * The system calls behind a call of `fs`. Each one comes back to the loop in a poll phase of its own.
 * @param {string} name @param {string} path @param {any} error
 */
function systemCalls(name, path, error) {
  if (name !== 'readFile' || (error && error.syscall !== 'read')) return [''];
  const { size } = /** @type {InstanceType<typeof Stats>} */ (operations.stat(path));
  const reads = Array.from({ length: Math.max(1, Math.ceil(size / CHUNK)) }, () => ': read');
  return [': open', ': fstat', ...reads, ': close'];
}

/** @param {string} name @param {string} path @param {any} options @param {(error: unknown, result?: unknown) => void} done */
function perform(name, path, options, done) {
  let error = /** @type {unknown} */ (null);
  let result = /** @type {unknown} */ (undefined);
  try {
    result = operations[name](path, options);
  } catch (/** @type {any} */ thrown) {
    if (!thrown.syscall) throw thrown;
    error = thrown;
  }
  const calls = systemCalls(name, path, error);
  const origin = loop.origin();
  function next() {
    if (calls.length > 1 && options?.signal?.aborted) {
      error = new AbortError(options.signal);
      calls.splice(0, calls.length - 1);
    }
    if (calls.length > 0) submit(`fs.${name}${calls.shift()}`, next, origin);
    else if (error || result === undefined) done(error);
    else done(null, result);
  }
  next();
}

/** @param {unknown} path */
function existsSync(path) {
  try {
    return Boolean(operations.stat(toPath(path)));
  } catch {
    return false;
  }
}

/** @type {Record<string, unknown>} */
const promises = { ...unsupplied('fs.promises', 'open opendir watch'), constants };
/** @type {Record<string, unknown>} */
const fs = {
  ...unsupplied('fs', 'createReadStream createWriteStream open openSync opendir watch watchFile'),
  Dirent,
  Stats,
  constants,
  existsSync,
  promises,
};

for (const [name, operation] of Object.entries(operations)) {
  fs[`${name}Sync`] = (/** @type {unknown} */ path, /** @type {unknown} */ options) =>
    operation(toPath(path), options);
  fs[name] = (/** @type {unknown} */ path, /** @type {any[]} */ ...rest) => {
    const callback = rest.pop();
    checkType(callback, 'function', 'cb');
    if (rest[0]?.signal?.aborted) callback(new AbortError(rest[0].signal));
    else perform(name, toPath(path), rest[0], callback);
  };
  promises[name] = (/** @type {unknown} */ path, /** @type {any} */ options) =>
    new Promise((resolve, reject) => {
      if (options?.signal?.aborted) throw new AbortError(options.signal);
      perform(name, toPath(path), options, (error, result) => (error ? reject(error) : resolve(result)));
    });
}

module.exports = fs;
