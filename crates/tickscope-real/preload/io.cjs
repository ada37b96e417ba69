// Slow I/O: work that waits its turn in Node's thread pool, or a connection that is slow.

const { webcrypto } = require('node:crypto');
const fs = require('node:fs');
const { Socket } = require('node:net');
const { held, hold, overtake } = require('./holds.cjs');
const { callerOf, nobody, reach, wrap } = require('./points.cjs');

const FILES =
  `access appendFile chmod copyFile cp link lstat mkdir mkdtemp open readFile readdir readlink realpath
  rename rm rmdir stat symlink truncate unlink utimes write writeFile writev`.split(/\s+/);
/** @type {[owner: object, prefix: string, names: string[]][]} */
const WITH_CALLBACKS = [
  [fs, 'fs', FILES],
  [require('node:crypto'), 'crypto', ['generateKeyPair', 'pbkdf2', 'randomBytes', 'scrypt']],
  [require('node:dns'), 'dns', ['lookup']],
  [require('node:zlib'), 'zlib', ['brotliCompress', 'deflate', 'gunzip', 'gzip', 'inflate']],
];
/** @type {typeof WITH_CALLBACKS} */
const WITH_PROMISES = [
  [fs.promises, 'fs.promises', FILES],
  [require('node:dns').promises, 'dns.promises', ['lookup']],
];
const SUBTLE = ['decrypt', 'deriveBits', 'deriveKey', 'digest', 'encrypt', 'sign', 'verify'];

/** How many bytes any system takes without making the writer wait. */
const SOCKET_BUFFER = 16 << 10;

/** @type {Promise<unknown> | undefined} The end of the work that is held. */
let heldWork;
/** @type {Set<string>} The folders that Node has read for itself while work was held. */
const listed = new Set();
/** @type {{ socket: Socket, hasRival: boolean } | undefined} The last write of a client. */
let unanswered;

/**
 * @param {import('./points.cjs').Caller | undefined} caller @param {string} label
 * @param {import('./points.cjs').Details} [details] @returns {{ gate?: Promise<void> } | undefined}
 */
function begin(caller, label, details) {
  if (!caller) return undefined;
  const ms = reach('io', caller, { label, ...details }, !held.has('io'));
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
    const work = begin(callerOf(call), `${prefix}.${name}`);
    const gate = work ? work.gate : gateInsideRemoval(name, args[0]);
    if (!gate) return work ? start(() => overtake('io')) : Reflect.apply(real, self, args);
    const ended = gate.then(() => new Promise((done) => start(() => done(undefined)))).catch(callback);
    if (work) heldWork = ended;
    return undefined;
  });
}

/** @param {object} owner @param {string} prefix @param {string} name */
function watchPromise(owner, prefix, name) {
  wrap(owner, name, function call(real, self, args) {
    /** @returns {Promise<unknown>} */
    const start = () => Reflect.apply(real, self, args);
    const work = begin(callerOf(call), `${prefix}.${name}`);
    if (!work?.gate) return work && held.has('io') ? start().finally(() => overtake('io')) : start();
    const ended = work.gate.then(start);
    heldWork = ended.catch(() => {});
    // A rejection that the test doesn't handle must stay unhandled.
    return ended.then();
  });
}

/** Its result is held, since it copies its input as it is called. @param {string} name */
function watchSubtle(name) {
  wrap(Object.getPrototypeOf(webcrypto.subtle), name, function call(real, self, args) {
    const work = begin(callerOf(call), `crypto.subtle.${name}`);
    /** @type {Promise<unknown>} */
    const result = Reflect.apply(real, self, args);
    if (work?.gate) return result.finally(() => work.gate);
    return work && held.has('io') ? result.finally(() => overtake('io')) : result;
  });
}

/** A write is promising if the next is to another socket, and comes before any reply. @param {Socket} socket */
function noteWrite(socket) {
  if (unanswered && unanswered.socket !== socket) unanswered.hasRival = true;
  const write = (unanswered = { socket, hasRival: false });
  return { isPromising: { toJSON: () => write.hasRival } };
}

/** A write ends at once, as when the system buffers it, and its bytes leave later, in their order. */
function watchSockets() {
  /** @type {WeakMap<Socket, Buffer[]>} */
  const unsent = new WeakMap();
  const { _write: send } = Socket.prototype;
  const flush = (/** @type {Socket} */ socket) => {
    const chunks = unsent.get(socket) ?? [];
    unsent.delete(socket);
    for (const chunk of socket.destroyed ? [] : chunks)
      send.call(socket, chunk, /** @type {any} */ ('buffer'), (error) => error && socket.destroy(error));
  };
  wrap(Socket.prototype, 'write', function write(real, socket, args) {
    const isClient = !socket.server && (socket.connecting || socket.remotePort !== undefined);
    // Node's own HTTP clients write for their callers.
    const callerOrNode = () => (socket.connecting ? undefined : callerOf(write)) ?? nobody('request');
    const gate = isClient ? begin(callerOrNode(), 'a write to a socket', noteWrite(socket))?.gate : undefined;
    if (gate) {
      unsent.set(socket, unsent.get(socket) ?? []);
      heldWork = gate.then(() => flush(socket));
    }
    return Reflect.apply(real, socket, args);
  });
  for (const name of ['_write', '_writev']) {
    wrap(Socket.prototype, name, (real, socket, args) => {
      const waiting = unsent.get(socket);
      if (!waiting) return Reflect.apply(real, socket, args);
      /** @type {{ chunk: any, encoding: any }[]} */
      const parts = name === '_write' ? [{ chunk: args[0], encoding: args[1] }] : args[0];
      const bytes = Buffer.concat(parts.map((it) => Buffer.from(it.chunk, it.encoding)));
      if (waiting.reduce((sum, it) => sum + it.length, bytes.length) > SOCKET_BUFFER)
        return (flush(socket), Reflect.apply(real, socket, args));
      waiting.push(bytes);
      return args.at(-1)();
    });
  }
  for (const name of ['_final', 'destroy'])
    wrap(Socket.prototype, name, (real, socket, args) => (flush(socket), Reflect.apply(real, socket, args)));
}

/** What a server sends is held, and then comes in one piece, as TCP may join it. */
function watchReplies() {
  /** @type {WeakMap<Socket, (Buffer | null)[]>} */
  const unread = new WeakMap();
  const { push } = Socket.prototype;
  const flush = (/** @type {Socket} */ socket) => {
    const chunks = unread.get(socket) ?? [];
    unread.delete(socket);
    if (chunks.length === 0 || socket.destroyed) return;
    push.call(socket, Buffer.concat(chunks.filter((it) => it !== null)));
    if (chunks.includes(null)) push.call(socket, null);
  };
  wrap(Socket.prototype, 'push', (real, socket, args) => {
    const [chunk] = args;
    if (unread.has(socket)) return Boolean(unread.get(socket)?.push(chunk && Buffer.from(chunk)));
    const isReply = Buffer.isBuffer(chunk) && !socket.server && socket.remotePort !== undefined;
    if (isReply && unanswered?.socket === socket) unanswered = undefined;
    const ms = isReply
      ? reach('io', nobody('reply'), { label: 'data from a server' }, !held.has('io'))
      : undefined;
    if (ms === undefined) return Reflect.apply(real, socket, args);
    unread.set(socket, [Buffer.from(chunk)]);
    heldWork = hold('io', ms).then(() => flush(socket));
    return true;
  });
  // An error, such as a reset, comes only after the bytes that went before it.
  wrap(Socket.prototype, 'destroy', (real, socket, args) => {
    if (args[0]?.syscall) flush(socket);
    return Reflect.apply(real, socket, args);
  });
}

function watchIo() {
  for (const [owner, prefix, names] of WITH_CALLBACKS)
    for (const name of names) watchCallback(owner, prefix, name);
  for (const [owner, prefix, names] of WITH_PROMISES)
    for (const name of names) watchPromise(owner, prefix, name);
  SUBTLE.forEach(watchSubtle);
  watchSockets();
  watchReplies();
}

module.exports = { FILES, watchIo };
