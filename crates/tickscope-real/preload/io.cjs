// Slow I/O: work that waits its turn in Node's thread pool.

const { webcrypto } = require('node:crypto');
const fs = require('node:fs');
const { held, hold, isNothingSlow, overtake } = require('./holds.cjs');
const { noteOtherClock } = require('./other-clocks.cjs');
const { callerOf, reach, wrap } = require('./points.cjs');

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
const { nextTick } = process;

/** @type {Promise<unknown> | undefined} The end of the work that is held. */
let heldWork;
/** @type {Set<string>} The folders that Node has read for itself while work was held. */
const listed = new Set();

/**
 * @param {import('./points.cjs').Caller | undefined} caller @param {string} label
 * @param {import('./points.cjs').Details} [details] @returns {{ gate?: Promise<void> } | undefined}
 */
function begin(caller, label, details) {
  if (!caller) return undefined;
  const ms = reach('io', caller, { label, ...details }, isNothingSlow());
  if (ms === undefined) return {};
  listed.clear();
  return { gate: hold('io', ms) };
}

/**
 * Reaches a point of I/O, and calls `finish` when the hold ends, if the plan holds it.
 * @param {import('./points.cjs').Caller} caller @param {string} label @param {() => void} finish
 * @param {import('./points.cjs').Details} [details]
 */
function isHeldUntil(caller, label, finish, details) {
  noteOtherClock();
  const gate = begin(caller, label, details)?.gate;
  if (gate) heldWork = gate.then(finish);
  return gate !== undefined;
}

/**
 * The work itself is on time, so others may see its effect, or change what it read, before its caller goes on.
 * @param {import('./points.cjs').Caller} caller @param {string} label
 */
function gateForResult(caller, label) {
  const late = { ...caller, place: `result:${caller.place}` };
  const gate = begin(late, `the result of ${label}`, { isUnlikely: true })?.gate;
  if (gate) heldWork = undefined;
  return gate;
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
    const [caller, label] = [callerOf(call), `${prefix}.${name}`];
    const work = begin(caller, label);
    const late = caller && gateForResult(caller, label);
    // A tick, since an error in the callback must be an uncaught exception, and not a rejection.
    const answerLate = (/** @type {unknown[]} */ ...values) =>
      late?.then(() => nextTick(callback, ...values));
    if (late) return Reflect.apply(real, self, [...args.slice(0, -1), answerLate]);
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
    const [caller, label] = [callerOf(call), `${prefix}.${name}`];
    const work = begin(caller, label);
    const late = caller && gateForResult(caller, label);
    if (late) return start().finally(() => late);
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

function watchIo() {
  for (const [owner, prefix, names] of WITH_CALLBACKS)
    for (const name of names) watchCallback(owner, prefix, name);
  for (const [owner, prefix, names] of WITH_PROMISES)
    for (const name of names) watchPromise(owner, prefix, name);
  SUBTLE.forEach(watchSubtle);
}

module.exports = { FILES, isHeldUntil, watchIo };
