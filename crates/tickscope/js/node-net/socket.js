// https://nodejs.org/docs/latest-v20.x/api/net.html#class-netsocket

const loop = require('native:loop');
const { inPresentContext, nextTick } = require('../node/async-context.js');
const { asBuffer } = require('../node/buffer.js');
const { toBytes } = require('../node/encodings.js');
const {
  checkInteger,
  checkType,
  codedError,
  outOfRange,
  unsupplied,
  wrongValue,
} = require('../node/errors.js');
const { setOpen } = require('../node/handles.js');
const { systemError } = require('../node/system-errors.js');
const timers = require('../node/timer-handles.js');
const { defineMembers, inherit } = require('../node-stream/base.js');
const { Duplex } = require('../node-stream/duplex.js');
const { joinBytes } = require('../web/bytes.js');
const connection = require('./connection.js');
const ports = require('./ports.js');

/** What a read costs, so that two sockets which answer each other for ever still let a timer fire. */
const READ_MS = 0.02;
const STATE = Symbol('state');

/**
 * @typedef {import('../node-stream/base.js').Callback} Callback
 * @typedef {object} State
 * @property {ports.Link} [link]
 * @property {boolean} isReferenced
 * @property {boolean} [resets]
 * @property {ReturnType<typeof timers.setTimeout>} [timer]
 * @property {Callback} [blocked] The callback of a write that waits for room.
 * @property {number} sent
 * @property {number} unsent The bytes of a write that waits for the connection.
 * @property {(() => void)[]} [sequels] While a chunk is being handed over: what is to follow its ticks and microtasks.
 * @property {any} [onread]
 * @property {import('./addresses.js').Address} [remote] Once it has been asked for, it outlasts the connection.
 */

/** @type {(socket: any) => State} */
const stateOf = (socket) => socket[STATE];

/** @this {any} @param {any} [options] @returns {any} */
function Socket(options) {
  if (!(this instanceof Socket)) return Reflect.construct(Socket, [options]);
  for (const key of ['objectMode', 'readableObjectMode', 'writableObjectMode'])
    if (options?.[key]) throw wrongValue(`options.${key}`, options[key], 'is not supported');
  if (options?.fd !== undefined) checkInteger(options.fd, 'fd');
  if (options?.fd !== undefined) throw unsupplied('a socket on a file descriptor');
  /** @type {any} */
  const socket = this;
  Object.defineProperty(socket, STATE, {
    value: { isReferenced: true, sent: 0, unsent: 0, onread: options?.onread },
  });
  Object.assign(socket, {
    connecting: false,
    _hadError: false,
    _handle: null,
    _host: null,
    server: null,
    _server: null,
  });
  const allowHalfOpen = Boolean(options?.allowHalfOpen);
  Duplex.call(socket, {
    ...options,
    allowHalfOpen,
    emitClose: false,
    autoDestroy: true,
    decodeStrings: false,
  });
}
inherit(Socket, Duplex);

/** @param {any} socket */
function reviewHandle(socket) {
  const { link, isReferenced } = stateOf(socket);
  setOpen(
    socket,
    socket._handle && isReferenced && link?.end.isReading ? `a connection with ${link.end.name}` : undefined,
  );
}

/** @type {(socket: any, isReading: boolean) => void} */
function setReading(socket, isReading) {
  const { link } = stateOf(socket);
  if (!link || socket.destroyed) return;
  connection.setReading(link.end, isReading);
  reviewHandle(socket);
}

/** @type {(socket: any, bytes: Uint8Array) => boolean} Hands a chunk to the `onread` option, and says if more is welcome. */
function readInto(socket, bytes) {
  const { buffer, callback } = stateOf(socket).onread;
  let wantsMore = true;
  for (let at = 0; at < bytes.length;) {
    const target = typeof buffer === 'function' ? buffer() : buffer;
    const piece = bytes.subarray(at, (at += target.length));
    target.set(piece);
    wantsMore = Reflect.apply(callback, socket, [piece.length, target]) !== false;
  }
  return wantsMore;
}

/** @type {(socket: any, what: ArrayBuffer | 'end' | 'reset') => void} */
function receive(socket, what) {
  const { timer, onread } = stateOf(socket);
  timer?.refresh();
  if (what === 'reset') socket.destroy(systemError('ECONNRESET', 'read', 'read ECONNRESET'));
  else if (what === 'end') {
    setReading(socket, false);
    socket.push(null);
    socket.read(0);
  } else if (!(onread ? readInto(socket, asBuffer(what)) : socket.push(asBuffer(what))))
    setReading(socket, false);
}

/** @type {(socket: any, link: ports.Link) => void} */
function attach(socket, link) {
  const state = stateOf(socket);
  const { end } = link;
  const deliver = inPresentContext(receive);
  state.link = link;
  socket._handle ??= {};
  end.owner = {
    agent: loop.agent,
    readable(upTo) {
      loop.spend(READ_MS);
      connection.read(end, upTo, (what) => {
        const sequels = (state.sequels = [() => deliver(socket, what)]);
        for (let steps; (steps = sequels.shift());) {
          loop.call(steps, undefined, []);
          // After the last call, the task's own checkpoint follows.
          if (sequels.length > 0 || end.inbox.length > 0) loop.checkpoint();
        }
        state.sequels = undefined;
      });
    },
    writable: inPresentContext(() => finishWrite(socket, end.writeError)),
  };
}

/** @type {(socket: any, steps: () => void) => void} Within the present read, after its ticks; at once if there is none. */
function afterTicks(socket, steps) {
  const sequels = stateOf(socket)?.sequels;
  if (sequels) sequels.push(inPresentContext(steps));
  else steps();
}

/** @type {(socket: any, failure: string | undefined) => void} */
function finishWrite(socket, failure) {
  const state = stateOf(socket);
  const { blocked } = state;
  state.blocked = undefined;
  blocked?.(failure ? systemError(failure, 'write', `write ${failure}`) : undefined);
}

/** @type {(socket: any, data: Uint8Array, callback: Callback) => void} */
function send(socket, data, callback) {
  const state = stateOf(socket);
  state.unsent = socket.connecting ? data.length : 0;
  if (socket.connecting) {
    const message = 'Socket closed before the connection was established';
    const onClose = () => callback(codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
    socket.once('close', onClose).once('connect', () => send(socket.off('close', onClose), data, callback));
  } else if (!socket._handle || !state.link)
    callback(codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
  else {
    state.timer?.refresh();
    state.sent += data.length;
    state.blocked = callback;
    const failure = connection.write(state.link.end, data);
    if (failure || !state.link.end.isBlocked) finishWrite(socket, failure);
  }
}

/** @type {(writes: { chunk: unknown, encoding: string }[]) => Uint8Array} A copy, as the kernel makes one. */
const gather = (writes) =>
  new Uint8Array(joinBytes(writes.map(({ chunk, encoding }) => toBytes(chunk, 'chunk', encoding))));

/** @type {(value: any, name: string) => number} */
function checkDuration(value, name) {
  checkType(value, 'number', name);
  if (!(value >= 0 && value < Infinity)) throw outOfRange(name, 'a non-negative finite number', value);
  return value;
}

/** @type {ThisType<any> & Record<string, any>} */
const members = {
  /** @param {unknown[]} args */
  connect(...args) {
    return require('./connect.js').connect(this, args);
  },
  _read() {
    if (this.connecting) this.once('connect', () => setReading(this, true));
    else setReading(this, true);
  },
  /** @param {unknown} chunk @param {string} encoding @param {Callback} callback */
  _write(chunk, encoding, callback) {
    send(this, gather([{ chunk, encoding }]), callback);
  },
  /** @param {{ chunk: unknown, encoding: string }[]} writes @param {Callback} callback */
  _writev(writes, callback) {
    send(this, gather(writes), callback);
  },
  /** @param {Callback} callback */
  _final(callback) {
    if (this.connecting) return void this.once('connect', () => this._final(callback));
    const { link } = stateOf(this);
    if (!this._handle || !link) return callback();
    // libuv does this between two poll phases.
    const shutDown = () => {
      connection.shutDown(link.end);
      callback();
    };
    loop.queueTask(
      { source: 'immediate', label: `shutdown towards ${link.end.name}` },
      inPresentContext(shutDown),
    );
  },
  /** @param {unknown} error @param {Callback} callback */
  _destroy(error, callback) {
    const { link, resets, timer } = stateOf(this);
    const emitClose = () => this.emit('close', Boolean(error));
    this.connecting = false;
    timer?.close();
    if (link && !link.end.isClosed) ports.close(link, resets);
    const closed = () => {
      finishWrite(this, 'ECANCELED');
      emitClose();
    };
    const hadHandle = this._handle;
    if (hadHandle)
      loop.queueTask({ source: 'close', label: 'a socket has closed' }, inPresentContext(closed));
    this._handle = null;
    reviewHandle(this);
    callback(error);
    if (!hadHandle) nextTick(() => this.emit('close'));
    this._server?._connectionClosed();
  },
  /** @param {unknown[]} args */
  write(...args) {
    const wasEndedByPeer = this.writableEnded && this.readableEnded && !this.allowHalfOpen;
    if (!wasEndedByPeer) return Reflect.apply(/** @type {any} */ (Duplex.prototype).write, this, args);
    const error = Object.assign(new Error('This socket has been ended by the other party'), {
      code: 'EPIPE',
    });
    const callback = args.at(-1);
    if (typeof callback === 'function') nextTick(callback, error);
    this.destroy(error);
    return false;
  },
  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', () => this.destroy());
  },
  resetAndDestroy() {
    if (!this._handle) return this.destroy(codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    stateOf(this).resets = true;
    return this.connecting ? this.once('connect', () => this.destroy()) : this.destroy();
  },
  /** @param {number} milliseconds @param {Function} [callback] */
  setTimeout(milliseconds, callback) {
    if (this.destroyed) return this;
    const state = stateOf(this);
    this.timeout = checkDuration(milliseconds, 'msecs');
    if (callback !== undefined) checkType(callback, 'function', 'callback');
    state.timer?.close();
    state.timer = milliseconds
      ? timers.setDeadline(`a socket's time-out of ${milliseconds} ms`, milliseconds, () => this._onTimeout())
      : undefined;
    if (callback) this[milliseconds ? 'once' : 'off']('timeout', callback);
    return this;
  },
  _onTimeout() {
    this.emit('timeout');
  },
  // Nothing is lost or held back in memory, so these two change nothing.
  setNoDelay() {
    return this;
  },
  setKeepAlive() {
    return this;
  },
  ref() {
    stateOf(this).isReferenced = true;
    reviewHandle(this);
    return this;
  },
  unref() {
    stateOf(this).isReferenced = false;
    reviewHandle(this);
    return this;
  },
  address() {
    return { ...(this._handle && stateOf(this).link?.local) };
  },
  get pending() {
    return !this._handle || this.connecting;
  },
  get readyState() {
    if (this.connecting) return 'opening';
    return this.readable ? (this.writable ? 'open' : 'readOnly') : this.writable ? 'writeOnly' : 'closed';
  },
  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  },
  get bytesRead() {
    return stateOf(this)?.link?.end.taken ?? 0;
  },
  get bytesWritten() {
    const state = stateOf(this);
    return state && state.sent + state.unsent + gather(this._writableState.buffered).length;
  },
};
defineMembers(Socket, members);

for (const side of /** @type {const} */ (['local', 'remote'])) {
  for (const [suffix, field] of /** @type {const} */ ([
    ['Address', 'address'],
    ['Port', 'port'],
    ['Family', 'family'],
  ])) {
    Object.defineProperty(Socket.prototype, side + suffix, {
      configurable: true,
      get() {
        const state = stateOf(this);
        if (side === 'local') return this._handle ? state.link?.local?.[field] : undefined;
        if (this._handle && !this.connecting) state.remote = state.link?.remote;
        return state?.remote?.[field];
      },
    });
  }
}

module.exports = { Socket, afterTicks, attach, checkDuration, stateOf };
