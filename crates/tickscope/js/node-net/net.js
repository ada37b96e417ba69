// https://nodejs.org/docs/latest-v20.x/api/net.html

const { checkInteger } = require('../node/errors.js');
const { isIP, isIPv4, isIPv6 } = require('./addresses.js');
const { normalize } = require('./connect.js');
const { Server } = require('./server.js');
const { Socket } = require('./socket.js');

/** A name has one address here, so these change nothing. */
const familySelection = { isOn: true, timeout: 250 };

/** @param {unknown[]} args */
function connect(...args) {
  const normalized = normalize(args);
  const socket = Socket(normalized[0]);
  if (normalized[0].timeout) socket.setTimeout(normalized[0].timeout);
  return socket.connect(normalized);
}

module.exports = {
  Server,
  Socket,
  Stream: Socket,
  _normalizeArgs: normalize,
  connect,
  createConnection: connect,
  createServer: (/** @type {unknown} */ options, /** @type {unknown} */ listener) =>
    Server(options, listener),
  getDefaultAutoSelectFamily: () => familySelection.isOn,
  getDefaultAutoSelectFamilyAttemptTimeout: () => familySelection.timeout,
  setDefaultAutoSelectFamily: (/** @type {boolean} */ isOn) => void (familySelection.isOn = isOn),
  setDefaultAutoSelectFamilyAttemptTimeout: (/** @type {number} */ ms) =>
    void (familySelection.timeout = Math.max(checkInteger(ms, 'value', 1), 10)),
  isIP,
  isIPv4,
  isIPv6,
};

require('../node/lazy.js').defineLazily(module.exports, {
  BlockList: () => require('./block-list.js').BlockList,
  SocketAddress: () => require('./block-list.js').SocketAddress,
});
