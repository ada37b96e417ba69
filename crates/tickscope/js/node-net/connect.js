// https://nodejs.org/docs/latest-v20.x/api/net.html#socketconnect

const loop = require('native:loop');
const { inPresentContext, nextTick } = require('../node/async-context.js');
const { checkInteger, checkType, codedError, wrongType } = require('../node/errors.js');
const { addReadSide } = require('../node-stream/readable.js');
const { WriteSide } = require('../node-stream/write-side.js');
const { addressError, isIP, isLocal, tellOfNoNetwork, toPort } = require('./addresses.js');
const { travel } = require('./connection.js');
const ports = require('./ports.js');
const { attach, stateOf } = require('./socket.js');

/** @type {(args: any[]) => [options: any, callback: Function | null]} The forms that `connect` and `listen` share. */
function normalize(args) {
  const [first, second] = args;
  if (Array.isArray(first)) return [first[0], first[1]];
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : null;
  if (typeof first === 'object' && first !== null) return [first, callback];
  if (args.length === 0) return [{}, null];
  if (typeof first === 'string' && !(Number(first) >= 0)) return [{ path: first }, callback];
  return [{ port: first, ...(typeof second === 'string' && { host: second }) }, callback];
}

/** @param {unknown} address */
const invalidAddress = (address) =>
  codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${address}`);

/** @type {(socket: any, port: number | string, address?: string, options?: any) => void} */
function open(socket, port, address, { blockList, localAddress, localPort } = {}) {
  if (!socket.connecting) return;
  if (blockList?.check(address, `ipv${isIP(address)}`))
    return void socket.destroy(
      codedError(Error, 'ERR_IP_BLOCKED', `IP(${address}) is blocked by net.BlockList`),
    );
  if (localAddress && !isLocal(localAddress))
    return void socket.destroy(addressError('EADDRNOTAVAIL', 'bind', localAddress, localPort));
  const isReachable = address === undefined || isLocal(address);
  if (!isReachable) tellOfNoNetwork(address);
  const link = isReachable
    ? ports.connect(port, address, { address: localAddress, port: localPort })
    : 'ENETUNREACH';
  if (typeof link !== 'string') attach(socket, link);
  const settle = () => {
    if (!socket.connecting) return;
    socket.connecting = false;
    if (typeof link === 'string')
      return void socket.destroy(
        addressError(link, 'connect', address ?? `${port}`, address ? +port : undefined),
      );
    stateOf(socket).timer?.refresh();
    socket.emit('connect');
    socket.emit('ready');
    if (!socket.isPaused()) socket.read(0);
  };
  const outcome = typeof link === 'string' ? 'refused' : 'made';
  travel(
    loop.agent,
    `connection to ${address ? `port ${port}` : port} is ${outcome}`,
    inPresentContext(settle),
  );
}

/** @type {(socket: any, options: any, port: number) => void} */
function resolveAndOpen(socket, options, port) {
  const { family, hints, localAddress, localPort, lookup = require('./dns.js').lookup } = options;
  const host = options.host || 'localhost';
  if (localAddress && !isIP(localAddress)) throw invalidAddress(localAddress);
  if (localPort) checkType(localPort, 'number', 'options.localPort');
  checkType(options.autoSelectFamily ?? true, 'boolean', 'options.autoSelectFamily');
  checkInteger(options.autoSelectFamilyAttemptTimeout ?? 1, 'options.autoSelectFamilyAttemptTimeout', 1);
  checkType(host, 'string', 'options.host');
  if (isIP(host)) return nextTick(open, socket, port, host, options);
  checkType(lookup, 'function', 'options.lookup');
  socket._host = host;
  lookup(host, { family, hints, all: true }, (/** @type {unknown} */ error, /** @type {any} */ found) => {
    const address = Array.isArray(found) ? found[0]?.address : found;
    socket.emit('lookup', error, address, isIP(address) || undefined, host);
    if (!error && !isIP(address)) error = invalidAddress(address);
    if (error) nextTick(() => socket.connecting && socket.destroy(error));
    else open(socket, port, address, options);
  });
}

/** A socket that has closed may connect again. @param {any} socket */
function revive(socket) {
  const { readableFlowing: flowing, readableEncoding: encoding } = socket;
  const options = { emitClose: false, decodeStrings: false, encoding };
  addReadSide(socket, options);
  socket._readableState.flowing = flowing;
  socket._writableState = new WriteSide(socket, options);
  Object.assign(stateOf(socket), { link: undefined, remote: undefined, sent: 0, resets: undefined });
}

/** @type {(socket: any, args: any[]) => any} */
function connect(socket, args) {
  const [options, callback] = normalize(args);
  const { path, port } = options;
  if (port === undefined && (path === undefined || path === null))
    throw codedError(
      TypeError,
      'ERR_MISSING_ARGS',
      'The "options" or "port" or "path" argument must be specified',
    );
  if (path) checkType(path, 'string', 'options.path');
  else if (port !== undefined && typeof port !== 'number' && typeof port !== 'string')
    throw wrongType('options.port', 'one of type number or string', port);
  const number = path ? 0 : toPort(port ?? 0, 'Port');
  if (callback) socket.once('connect', callback);
  if (socket.destroyed) revive(socket);
  socket._handle ??= {};
  socket.connecting = true;
  stateOf(socket).timer?.refresh();
  if (path) open(socket, path);
  else resolveAndOpen(socket, options, number);
  return socket;
}

module.exports = { connect, normalize };
