// https://nodejs.org/docs/latest-v20.x/api/dns.html#dnslookuphostname-options-callback
// Only this machine has a name.

const { nextTick } = require('../node/async-context.js');
const { checkType } = require('../node/errors.js');
const { systemError } = require('../node/system-errors.js');
const { submit } = require('../node/thread-pool.js');
const { isIP, tellOfNoNetwork } = require('./addresses.js');

let resultOrder = 'verbatim';

/** @type {(hostname: string, options: any, callback?: any) => void} */
function lookup(hostname, options, callback) {
  if (typeof options === 'function') [options, callback] = [{}, options];
  checkType(hostname, 'string', 'hostname');
  checkType(callback, 'function', 'callback');
  const { all, family } = typeof options === 'number' ? { all: false, family: options } : (options ?? {});
  /** @param {string} address */
  const answer = (address) =>
    all ? callback(null, [{ address, family: isIP(address) }]) : callback(null, address, isIP(address));
  if (isIP(hostname)) return nextTick(answer, hostname);
  submit(`dns.lookup of ${hostname}`, () => {
    if (/(^|\.)localhost\.?$/i.test(hostname)) return answer(`${family}`.endsWith('6') ? '::1' : '127.0.0.1');
    tellOfNoNetwork(hostname);
    return callback(
      systemError('ENOTFOUND', 'getaddrinfo', `getaddrinfo ENOTFOUND ${hostname}`, { hostname }),
    );
  });
}

const order = {
  getDefaultResultOrder: () => resultOrder,
  setDefaultResultOrder: (/** @type {string} */ name) => void (resultOrder = name),
};

const promises = {
  ...order,
  /** @type {(hostname: string, options?: any) => Promise<unknown>} */
  lookup: (hostname, options) =>
    new Promise((resolve, reject) =>
      lookup(hostname, options, (/** @type {unknown[]} */ ...[error, address, family]) =>
        error ? reject(error) : resolve(family ? { address, family } : address),
      ),
    ),
};
Object.defineProperty(lookup, Symbol.for('nodejs.util.promisify.custom'), { value: promises.lookup });

module.exports = { ...order, lookup, promises };
