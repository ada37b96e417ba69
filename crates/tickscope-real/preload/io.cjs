// Slow I/O: work that waits its turn in Node's thread pool, or a write that is slow to reach a server.

const fs = require('node:fs');
const { Socket } = require('node:net');
const { held, hold, overtake } = require('./holds.cjs');
const { callerOf, reach, wrap } = require('./points.cjs');

const FILES =
  `access appendFile chmod copyFile cp link lstat mkdir mkdtemp open readFile readdir readlink realpath
  rename rm rmdir stat symlink truncate unlink utimes write writeFile writev`.split(/\s+/);
/** @type {[owner: object, prefix: string, names: string[]][]} */
const WITH_CALLBACKS = [
  [fs, 'fs', FILES],
  [require('node:crypto'), 'crypto', ['generateKeyPair', 'pbkdf2', 'randomBytes', 'scrypt']],
  [require('node:zlib'), 'zlib', ['brotliCompress', 'deflate', 'gunzip', 'gzip', 'inflate']],
];

/** @type {Promise<unknown> | undefined} The end of the work that is held. */
let heldWork;
/** @type {Set<string>} The folders that Node has read for itself while work was held. */
const listed = new Set();

/** @param {Function} wrapper @param {string} label @returns {{ gate?: Promise<void> } | undefined} */
function begin(wrapper, label) {
  const caller = callerOf(wrapper);
  if (!caller) return undefined;
  const ms = reach('io', caller, { label }, !held.has('io'));
  if (ms === undefined) return {};
  listed.clear();
  return { gate: hold('io', ms) };
}

/**
 * A recursive `rm` reads a folder, empties it and removes it, through these same functions. Held work does its harm
 * just before the last of those steps.
 * @param {string} name @param {unknown} path
 */
function gateInsideRemoval(name, path) {
  if (name === 'readdir') listed.add(`${path}`);
  if (name !== 'rmdir' || !listed.has(`${path}`) || !held.has('io')) return undefined;
  held.get('io')?.release();
  return heldWork;
}

/** @param {object} owner @param {string} prefix @param {string} name */
function watchCallback(owner, prefix, name) {
  wrap(owner, name, function call(real, self, args) {
    const callback = args.at(-1);
    if (typeof callback !== 'function') return Reflect.apply(real, self, args);
    /** @param {() => void} ended */
    const start = (ended) => {
      const answer = (/** @type {unknown[]} */ ...values) => (ended(), callback(...values));
      return Reflect.apply(real, self, [...args.slice(0, -1), answer]);
    };
    const work = begin(call, `${prefix}.${name}`);
    const gate = work ? work.gate : gateInsideRemoval(name, args[0]);
    if (!gate) return work ? start(() => overtake('io')) : Reflect.apply(real, self, args);
    const ended = gate.then(() => new Promise((done) => start(() => done(undefined)))).catch(callback);
    if (work) heldWork = ended;
    return undefined;
  });
}

/** @param {string} name */
function watchPromise(name) {
  wrap(fs.promises, name, function call(real, self, args) {
    /** @returns {Promise<unknown>} */
    const start = () => Reflect.apply(real, self, args);
    const work = begin(call, `fs.promises.${name}`);
    if (!work?.gate) return work && held.has('io') ? start().finally(() => overtake('io')) : start();
    const ended = work.gate.then(start);
    heldWork = ended.catch(() => {});
    // A rejection that the test doesn't handle must stay unhandled.
    return ended.then();
  });
}

/** Corking keeps the order of a socket's bytes, as TCP does. */
function watchSockets() {
  /** @type {WeakSet<Socket>} */
  const corked = new WeakSet();
  const uncork = (/** @type {Socket} */ socket) => corked.delete(socket) && socket.uncork();
  wrap(Socket.prototype, 'write', function write(real, socket, args) {
    const isClient = !socket.server && socket.remotePort !== undefined;
    const gate = isClient ? begin(write, `a write to port ${socket.remotePort}`)?.gate : undefined;
    if (gate) {
      corked.add(socket);
      socket.cork();
      heldWork = gate.then(() => uncork(socket));
    }
    return Reflect.apply(real, socket, args);
  });
  wrap(
    Socket.prototype,
    'destroy',
    (real, socket, args) => (uncork(socket), Reflect.apply(real, socket, args)),
  );
}

function watchIo() {
  for (const [owner, prefix, names] of WITH_CALLBACKS)
    for (const name of names) watchCallback(owner, prefix, name);
  FILES.forEach(watchPromise);
  watchSockets();
}

module.exports = { watchIo };
