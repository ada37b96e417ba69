// https://nodejs.org/docs/latest-v20.x/api/http.html#class-httpagent

const { EventEmitter } = require('../node/emitter.js');
const { checkType, outOfRange, wrongValue } = require('../node/errors.js');
const { defineMembers, inherit } = require('../node-stream/base.js');

/** An idle socket is given up this long before the server has said that it would close it. */
const KEEP_ALIVE_MARGIN = 1000;

/** @typedef {Record<string, any[] | undefined>} Pool By the name that `getName` gives. */

/** @this {any} @param {any} [given] @returns {any} */
function Agent(given) {
  if (!(this instanceof Agent)) return Reflect.construct(Agent, [given]);
  const options = { __proto__: null, noDelay: true, ...given, path: null };
  const { scheduling = 'lifo', maxTotalSockets = Infinity } = options;
  if (scheduling !== 'lifo' && scheduling !== 'fifo')
    throw wrongValue('scheduling', scheduling, "must be one of: 'fifo', 'lifo'");
  checkType(maxTotalSockets, 'number', 'maxTotalSockets');
  if (!(maxTotalSockets >= 1)) throw outOfRange('maxTotalSockets', '>= 1', maxTotalSockets);
  /** @type {any} */
  const agent = this;
  EventEmitter.call(agent);
  const { agentKeepAliveTimeoutBuffer: margin } = options;
  Object.assign(agent, {
    defaultPort: options.defaultPort || 80,
    protocol: options.protocol || 'http:',
    options,
    requests: Object.create(null),
    sockets: Object.create(null),
    freeSockets: Object.create(null),
    keepAliveMsecs: options.keepAliveMsecs || 1000,
    keepAlive: options.keepAlive || false,
    maxSockets: options.maxSockets || Agent.defaultMaxSockets,
    maxFreeSockets: options.maxFreeSockets || 256,
    agentKeepAliveTimeoutBuffer: margin >= 0 && margin < Infinity ? margin : KEEP_ALIVE_MARGIN,
    scheduling,
    maxTotalSockets,
    totalSocketCount: 0,
  });
  agent.on('free', (/** @type {any} */ socket, /** @type {any} */ itsOptions) =>
    onFree(agent, socket, itsOptions),
  );
}
Agent.defaultMaxSockets = Infinity;
inherit(Agent, EventEmitter);

/** @type {(pool: Pool, name: string, item: unknown) => void} */
function remove(pool, name, item) {
  const index = pool[name]?.indexOf(item) ?? -1;
  if (index >= 0) pool[name]?.splice(index, 1);
  if (pool[name]?.length === 0) delete pool[name];
}

/** @type {(agent: any, request: any, socket: any) => void} */
function assign(agent, request, socket) {
  request.onSocket(socket);
  if (request.timeout !== undefined && request.timeout !== (agent.options.timeout || 0))
    socket.setTimeout(request.timeout);
}

/** @this {any} */
function dropOnError() {
  this.destroy();
  this.emit('agentRemove');
}

/** @type {(agent: any, socket: any, options: any) => void} */
function onFree(agent, socket, options) {
  const name = agent.getName(options);
  if (!socket.writable) return void socket.destroy();
  const next = agent.requests[name]?.[0];
  if (next) {
    remove(agent.requests, name, next);
    return assign(agent, next, socket);
  }
  const [idle, busy] = [agent.freeSockets[name] ?? [], agent.sockets[name] ?? []];
  const hasRoom =
    agent.totalSocketCount <= agent.maxTotalSockets &&
    idle.length + busy.length <= agent.maxSockets &&
    idle.length < agent.maxFreeSockets;
  if (!socket._httpMessage?.shouldKeepAlive || !agent.keepAlive || !hasRoom || !agent.keepSocketAlive(socket))
    return void socket.destroy();
  socket._httpMessage = null;
  agent.freeSockets[name] = idle;
  agent.removeSocket(socket, options);
  idle.push(socket.once('error', dropOnError));
}

/** @type {(agent: any, socket: any, options: any) => void} */
function adopt(agent, socket, options) {
  const forget = () => {
    for (const [name, listener] of listeners) socket.removeListener(name, listener);
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  };
  const listeners = Object.entries({
    free: () => agent.emit('free', socket, options),
    timeout: () => Object.values(agent.freeSockets).flat().includes(socket) && socket.destroy(),
    close: forget,
    agentRemove: forget,
  });
  for (const [name, listener] of listeners) socket.on(name, listener);
  (agent.sockets[agent.getName(options)] ??= []).push(socket);
  agent.totalSocketCount++;
}

/** @type {(agent: any, options: any) => any} */
const withDefaults = (agent, options) => ({ ...options, ...agent.options, path: options.socketPath ?? null });

/** @type {ThisType<any> & Record<string, any>} */
const members = {
  /** @param {unknown[]} args */
  createConnection: (...args) => require('../node-net/net.js').connect(...args),
  /** @param {any} options */
  getName({ host, port, localAddress, family, socketPath } = {}) {
    const rest = [family === 4 || family === 6 ? family : '', socketPath].filter(Boolean);
    return [host || 'localhost', port || '', localAddress || '', ...rest].join(':');
  },
  /** @param {any} request @param {any} given Or a host, with the next two. @param {number} [port] @param {string} [localAddress] */
  addRequest(request, given, port, localAddress) {
    const options = withDefaults(
      this,
      typeof given === 'string' ? { host: given, port, localAddress } : given,
    );
    const name = this.getName(options);
    const idle = this.freeSockets[name]?.filter((/** @type {any} */ it) => !it.destroyed) ?? [];
    const socket = idle.at(this.scheduling === 'fifo' ? 0 : -1);
    const busy = (this.sockets[name] ??= []);
    if (socket) {
      remove(this.freeSockets, name, socket);
      this.reuseSocket(socket, request);
      assign(this, request, socket);
      busy.push(socket);
    } else if (busy.length < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.createSocket(request, options, (/** @type {unknown} */ error, /** @type {unknown} */ made) =>
        error ? request.onSocket(made, error) : assign(this, request, made),
      );
    } else (this.requests[name] ??= []).push(Object.assign(request, { _agentOptions: options }));
  },
  /** @param {any} request @param {any} given @param {Function} callback */
  createSocket(request, given, callback) {
    const options = { ...withDefaults(this, given), encoding: null };
    if (request.timeout ?? this.options.timeout) options.timeout = request.timeout ?? this.options.timeout;
    let isAnswered = false;
    /** @type {(error: unknown, socket?: unknown) => void} */
    const created = (error, socket) => {
      if (isAnswered) return;
      isAnswered = true;
      if (!error) adopt(this, socket, options);
      callback(error, socket);
    };
    const socket = this.createConnection(options, created);
    if (socket) created(null, socket);
  },
  /** @param {any} socket @param {any} options */
  removeSocket(socket, options) {
    const name = this.getName(options);
    remove(this.sockets, name, socket);
    if (!socket.writable) remove(this.freeSockets, name, socket);
    const starved = Object.keys(this.requests).find((other) => !this.sockets[other]?.length);
    const next = this.requests[name]?.[0] ?? (starved && this.requests[starved][0]);
    if (!next) return;
    this.createSocket(next, next._agentOptions, (/** @type {unknown} */ error, /** @type {any} */ made) =>
      error ? next.onSocket(made, error) : made.emit('free'),
    );
  },
  /** @param {any} socket */
  keepSocketAlive(socket) {
    socket.setKeepAlive(true, this.keepAliveMsecs);
    socket.unref();
    const hint = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'])?.[1];
    const hinted = hint === undefined ? Infinity : Number(hint) * 1000 - this.agentKeepAliveTimeoutBuffer;
    const timeout = Math.min(this.options.timeout || 0, Math.max(hinted, 0));
    if (socket.timeout !== timeout) socket.setTimeout(timeout);
    return hinted > 0;
  },
  /** @param {any} socket @param {any} request */
  reuseSocket(socket, request) {
    request.reusedSocket = true;
    socket.removeListener('error', dropOnError).ref();
  },
  destroy() {
    for (const socket of [this.freeSockets, this.sockets].flatMap(Object.values).flat()) socket.destroy();
  },
};
defineMembers(Agent, members);

/** What the agents of `http.globalAgent` and `https.globalAgent` are made with. */
const GLOBAL_OPTIONS = { keepAlive: true, scheduling: 'lifo', timeout: 5000 };

module.exports = { Agent, GLOBAL_OPTIONS, globalAgent: Agent(GLOBAL_OPTIONS) };
