// Paths as `fs` takes them, and failures as it reports them.

const loop = require('native:loop');
const { SYSTEM_ERRORS } = require('../node/system-errors.js');
const { CAPACITY, withoutLinks } = require('./overlay.js');
const { resolve } = require('../node/path.js');

/** @type {Record<string, string | undefined>} */
const NOTICES = {
  EACCES: 'a program can reach only the files under its root, which `--root` sets',
  ENOSPC: `the files that a program writes are kept in memory, and may hold ${CAPACITY / 2 ** 20} MiB in all`,
};

/** These system calls act on a link itself, and not on what it leads to. */
const ON_LINKS = /^(lstat|lchown|lutime|readlink|link|symlink|unlink|rename|rmdir|mkdir)$/;

/** @param {string} code @param {string} syscall @param {string[]} paths */
function systemError(code, syscall, ...paths) {
  const [errno, description] = SYSTEM_ERRORS[code];
  const [path, dest] = paths;
  const where = paths.map((each) => ` '${each}'`).join(' ->');
  const error = new Error(`${code}: ${description}, ${syscall}${where}`);
  return Object.assign(
    error,
    { errno, code, syscall },
    path !== undefined && { path },
    dest !== undefined && { dest },
  );
}

/**
 * @template T
 * @param {string} syscall @param {string[]} paths @param {(...absolute: string[]) => T} action
 */
function attempt(syscall, paths, action) {
  try {
    if (paths.includes('')) throw 'ENOENT';
    return action(...paths.map((path) => withoutLinks(resolve(path), !ON_LINKS.test(syscall))));
  } catch (code) {
    if (typeof code !== 'string') throw code;
    if (NOTICES[code]) loop.notice(NOTICES[code]);
    throw systemError(code, syscall, ...paths);
  }
}

/** @param {any} path */
function toPath(path) {
  if (typeof path === 'string') return path;
  if (path instanceof Uint8Array) return require('../node/encodings.js').decode(path);
  if (path?.href) return require('../node/url.js').fileURLToPath(path);
  throw require('../node/errors.js').wrongType(
    'path',
    'of type string or an instance of Buffer or URL',
    path,
  );
}

module.exports = { attempt, systemError, toPath };
