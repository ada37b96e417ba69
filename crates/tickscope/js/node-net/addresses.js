// IP addresses, and the names of the one simulated machine.

const { parseUrl } = require('native:web');
const { codedError } = require('../node/errors.js');
const { systemError } = require('../node/system-errors.js');

/** @typedef {{ address: string, family: string, port: number }} Address */

/** @param {unknown} text */
const isIPv4 = (text) => /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/.test(`${text}`);

/** @param {unknown} text */
function isIPv6(text) {
  const address = /^([\da-f:.]+)(%[\da-z.:-]+)?$/i.exec(`${text}`)?.[1];
  return address !== undefined && parseUrl(`http://[${address}]`) !== null;
}

/** @param {unknown} text */
const isIP = (text) => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0);

/** @param {string} address */
const isAny = (address) => address === '::' || address === '0.0.0.0';
/** @param {string} address */
const isLocal = (address) => isAny(address) || /^(::1$|(::ffff:)?127\.)/.test(address);

/** @type {(address: string, port: number) => Address} */
const addressOf = (address, port) => ({ address, family: `IPv${isIP(address)}`, port });

/** @type {(port: any, name: string) => number} */
function toPort(port, name) {
  const isNumeric = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  if (isNumeric && +port === +port >>> 0 && +port <= 0xffff) return +port;
  const received =
    typeof port === 'string' ? `type string ('${port}')` : `type ${typeof port} (${String(port)})`;
  throw codedError(
    RangeError,
    'ERR_SOCKET_BAD_PORT',
    `${name} should be >= 0 and < 65536. Received ${received}.`,
  );
}

/** @type {(code: string, syscall: string, address: string, port?: number) => Error} */
function addressError(code, syscall, address, port) {
  const description =
    syscall === 'listen' ? `: ${require('../node/system-errors.js').SYSTEM_ERRORS[code][1]}` : '';
  const message = `${syscall} ${code}${description} ${address}${port ? `:${port}` : ''}`;
  return systemError(code, syscall, message, { address, ...(port && { port }) });
}

/** The program wants another machine. @param {string} host */
function tellOfNoNetwork(host) {
  const what = `a network beyond the program's own servers, so ${host} can't be reached; try --engine real`;
  require('../hosts/lacking.js').noteLacking(what);
}

module.exports = { addressError, addressOf, isAny, isIP, isIPv4, isIPv6, isLocal, tellOfNoNetwork, toPort };
