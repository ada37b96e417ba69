// Lets a chosen number of I/O events overtake one, which then comes next. `src/node/race.rs` plans this.

const fs = require('node:fs');
const { Server, Socket } = require('node:net');
const { afterOwnTime } = require('./holds.cjs');
const { FILES } = require('./io.cjs');
const { callerOf, nobody, planned, reach, wrap } = require('./points.cjs');

/**
 * @typedef {{ id: string, time: number, label: string, stack?: string }} Event `time` counts the earlier ones of its id.
 * @typedef {{ overtakers: Event[], begin: (end: () => void) => void, stopWaiting: () => void }} Held
 */

const nextTurn = setImmediate;

/** @type {Held | undefined} */
let held;
/** @type {(() => void)[] | undefined} What has come since the held event was let go, and must wait for it. */
let behind;

/** @type {Map<string, number>} */
const times = new Map();

/** The plan counts from 1, for none. */
const allowed = () => (planned('overtakers:0') ?? NaN) - 1;

function release() {
  const { begin, stopWaiting } = /** @type {Held} */ (held);
  stopWaiting();
  held = undefined;
  /** @type {(() => void)[]} */
  const waiting = (behind = []);
  const end = () => {
    behind = undefined;
    for (const deliver of waiting) deliver();
  };
  nextTurn(begin, () => nextTurn(end));
}

/** @type {(event: Event, deliver: () => void) => void} */
function arrive(event, deliver) {
  if (behind) return void behind.push(deliver);
  if (held?.overtakers.push(event) === allowed()) release();
  deliver();
}

/**
 * Notes an event. If the plan names it, this holds it, and gives nothing.
 * @type {(label: string, caller: import('./points.cjs').Caller, begin: Held['begin']) => Event | undefined}
 */
function offer(label, caller, begin) {
  /** @type {Event[]} */
  const overtakers = [];
  const ms = reach('overtaken', caller, { label, overtakers });
  const time = times.get(caller.place) ?? 0;
  times.set(caller.place, time + 1);
  if (ms === undefined)
    return { id: caller.place, time, label, stack: allowed() >= 0 ? caller.trace.stack : undefined };
  held = { overtakers, begin, stopWaiting: afterOwnTime(ms, release) };
  if (allowed() === 0) release();
  return undefined;
}

/** @type {(label: string, wrapper: Function, start: (done: Function) => void, finish: Function) => boolean} Whether it took the work over. */
function takeOver(label, wrapper, start, finish) {
  const caller = callerOf(wrapper);
  if (!caller) return false;
  const event = offer(label, caller, (end) =>
    start((/** @type {unknown[]} */ ...values) => (end(), finish(...values))),
  );
  if (event && !(allowed() >= 0)) return false;
  if (event) start((/** @type {unknown[]} */ ...values) => arrive(event, () => finish(...values)));
  return true;
}

/** @param {string} name */
function watchFiles(name) {
  wrap(fs, name, function call(real, self, args) {
    const start = (/** @type {Function} */ done) => Reflect.apply(real, self, [...args.slice(0, -1), done]);
    const isTaken = typeof args.at(-1) === 'function' && takeOver(`fs.${name}`, call, start, args.at(-1));
    return isTaken ? undefined : Reflect.apply(real, self, args);
  });
  wrap(fs.promises, name, function call(real, self, args) {
    /** @type {(result: unknown) => void} */
    let settle = () => {};
    /** @param {Function} done */
    function start(done) {
      /** @type {Promise<unknown>} */
      const work = Reflect.apply(real, self, args);
      work.then(
        () => done(work),
        () => done(work),
      );
    }
    if (!takeOver(`fs.promises.${name}`, call, start, (/** @type {unknown} */ work) => settle(work)))
      return Reflect.apply(real, self, args);
    return new Promise((resolve) => (settle = resolve));
  });
}

/** @type {(socket: any, chunk: Buffer) => string} */
function describe(socket, chunk) {
  const line = /^([A-Z]+ \S{1,60}) HTTP\/|^HTTP\/1\.\d (\d+)/.exec(chunk.toString('latin1', 0, 80));
  return `${line ? (line[1] ?? `response ${line[2]}`) : 'data'} from ${socket.server ? 'a client' : 'a server'}`;
}

function watchSockets() {
  /** @type {WeakMap<object, (() => void)[]>} A connection keeps its order, so these wait for its held chunk. */
  const following = new WeakMap();
  wrap(Socket.prototype, 'push', (real, socket, args) => {
    const deliver = () => void (socket.destroyed || Reflect.apply(real, socket, args));
    const queue = following.get(socket) ?? behind;
    if (queue) return queue.push(deliver) > 0;
    if (!Buffer.isBuffer(args[0]) || !socket.remoteAddress) return Reflect.apply(real, socket, args);
    const label = describe(socket, args[0]);
    const event = offer(label, nobody(label.replace(/\?\S*/, '')), (end) => {
      const rest = following.get(socket) ?? [];
      following.delete(socket);
      end();
      for (const step of [deliver, ...rest]) step();
    });
    if (!event) return Boolean(following.set(socket, []));
    let result = true;
    arrive(event, () => (result = Reflect.apply(real, socket, args)));
    return result;
  });
  // An HTTP server would otherwise read the connection natively, past `push`.
  wrap(Server.prototype, 'emit', (real, server, args) => {
    if (args[0] === 'connection' && args[1]?._handle) args[1]._handle._consumed = true;
    return Reflect.apply(real, server, args);
  });
}

FILES.forEach(watchFiles);
watchSockets();
require('node:module').syncBuiltinESMExports();
