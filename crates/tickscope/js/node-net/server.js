// https://nodejs.org/docs/latest-v20.x/api/net.html#class-netserver

const loop = require('native:loop');
const { inPresentContext, nextTick } = require('../node/async-context.js');
const { EventEmitter } = require('../node/emitter.js');
const { checkSignal, checkType, codedError, unsupplied, wrongValue } = require('../node/errors.js');
const { setOpen } = require('../node/handles.js');
const { defineMembers, inherit } = require('../node-stream/base.js');
const { addressError, addressOf, toPort } = require('./addresses.js');
const { normalize } = require('./connect.js');
const ports = require('./ports.js');
const { Socket, attach } = require('./socket.js');

/** @this {any} @param {any} [options] @param {any} [listener] @returns {any} */
function Server(options, listener) {
  if (!(this instanceof Server)) return Reflect.construct(Server, [options, listener]);
  if (typeof options === 'function') [options, listener] = [{}, options];
  checkType((options ??= {}), 'object', 'options');
  /** @type {any} */
  const server = this;
  EventEmitter.call(server);
  if (typeof listener === 'function') server.on('connection', listener);
  const { allowHalfOpen = false, pauseOnConnect = false, highWaterMark, blockList } = options;
  Object.assign(server, { _connections: 0, _handle: null, _unref: false, _listeningId: 0 });
  Object.assign(server, {
    allowHalfOpen,
    pauseOnConnect,
    highWaterMark,
    blockList,
    noDelay: Boolean(options.noDelay),
  });
}
inherit(Server, EventEmitter);

/** @param {any} server */
function reviewHandle(server) {
  const port = server._handle?.port;
  setOpen(
    server,
    port && !server._unref ? `the server on ${typeof port === 'number' ? 'port ' : ''}${port}` : undefined,
  );
}

/** @type {(server: any, listener: ports.Listener, link: ports.Link) => void} */
function accept(server, listener, link) {
  if (server._handle !== listener) return ports.close(link, true);
  if (server.blockList?.check(link.remote?.address ?? '', link.remote?.family)) return ports.close(link);
  if (server._connections >= server.maxConnections) {
    const { local, remote } = link;
    server.emit('drop', {
      __proto__: null,
      localAddress: local?.address,
      localPort: local?.port,
      localFamily: local?.family,
      remoteAddress: remote?.address,
      remotePort: remote?.port,
      remoteFamily: remote?.family,
    });
    return ports.close(link);
  }
  const socket = Socket({ allowHalfOpen: server.allowHalfOpen, highWaterMark: server.highWaterMark });
  attach(socket, link);
  socket.server = socket._server = server;
  server._connections++;
  if (server.pauseOnConnect) socket._readableState.flowing = false;
  else socket.read(0);
  server.emit('connection', socket);
}

/** @type {(server: any, port: number | string, address: string, isOnlyV6?: boolean) => void} */
function bind(server, port, address, isOnlyV6) {
  /** @type {ports.Listener} */
  const listener = {
    port,
    address,
    isOnlyV6,
    agent: loop.agent,
    accept: inPresentContext((link) => accept(server, listener, link)),
  };
  const failure = ports.listen(listener);
  if (failure) {
    const error = address
      ? addressError(failure, 'listen', address, +port)
      : addressError(failure, 'listen', `${port}`);
    return nextTick(() => server.emit('error', error));
  }
  server._handle = listener;
  reviewHandle(server);
  nextTick(() => server._handle && server.emit('listening'));
}

/** @param {any} server */
function closeIfDrained(server) {
  if (!server._handle && server._connections === 0) nextTick(() => server.emit('close'));
}

/** @type {ThisType<any> & Record<string | symbol, any>} */
const members = {
  /** @param {any[]} args */
  listen(...args) {
    const [options, callback] = normalize(args);
    if (this._handle)
      throw codedError(
        Error,
        'ERR_SERVER_ALREADY_LISTEN',
        'Listen method has been called more than once without closing.',
      );
    if (callback) this.once('listening', callback);
    if (options.fd !== undefined || options._handle)
      throw unsupplied('listening on a handle or a file descriptor');
    const { host, path, signal } = options;
    checkSignal(signal);
    if (signal?.aborted) nextTick(() => this.close());
    else signal?.addEventListener('abort', () => this.close(), { once: true });

    const isAnyPort =
      args.length === 0 || typeof args[0] === 'function' || ('port' in options && options.port === undefined);
    const port = isAnyPort || options.port === null ? 0 : options.port;
    const id = ++this._listeningId;
    if (typeof port === 'number' || typeof port === 'string') {
      const number = toPort(port, 'options.port');
      /** @type {(error: unknown, address: string) => void} */
      const found = (error, address) => {
        if (id !== this._listeningId) return;
        if (error) this.emit('error', error);
        else bind(this, number, address, options.ipv6Only);
      };
      if (host) require('./dns.js').lookup(host, found);
      else bind(this, number, '::', options.ipv6Only);
    } else if (typeof path === 'string' && !(Number(path) >= 0)) bind(this, path, '');
    else if ('port' in options || 'path' in options) throw wrongValue('options', options);
    else throw wrongValue('options', options, 'must have the property "port" or "path"');
    return this;
  },
  /** @param {Function} [callback] */
  close(callback) {
    this._listeningId++;
    const notRunning = () =>
      callback?.(codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
    if (typeof callback === 'function') this.once('close', this._handle ? callback : notRunning);
    if (this._handle) ports.stopListening(this._handle);
    this._handle = null;
    reviewHandle(this);
    closeIfDrained(this);
    return this;
  },
  _connectionClosed() {
    this._connections--;
    closeIfDrained(this);
  },
  address() {
    const { address, port } = this._handle ?? { port: null };
    return typeof port === 'number' ? addressOf(address, port) : port;
  },
  /** @param {Function} callback */
  getConnections(callback) {
    nextTick(callback, null, this._connections);
    return this;
  },
  ref() {
    this._unref = false;
    reviewHandle(this);
    return this;
  },
  unref() {
    this._unref = true;
    reviewHandle(this);
    return this;
  },
  get listening() {
    return Boolean(this._handle);
  },
  /** @param {unknown} error @param {string} event @param {any} socket */
  [Symbol.for('nodejs.rejection')](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },
};
defineMembers(Server, members);

module.exports = { Server };
