// https://html.spec.whatwg.org/#worker-locations

const { address } = require('../web/address.js');
const { checkInternal, defineInterface } = require('../web/idl.js');

/** @type {(keyof typeof address)[]} */
const PARTS = ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'];

class WorkerLocation {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }

  toString() {
    return address.href;
  }
}
for (const part of PARTS) {
  Object.defineProperty(WorkerLocation.prototype, part, { configurable: true, get: () => address[part] });
}
defineInterface(WorkerLocation);

module.exports = { WorkerLocation };
