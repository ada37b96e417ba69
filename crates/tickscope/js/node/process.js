// `process`. Most programs only want `nextTick`, so the rest is in files that load on first use.

const { process } = require('./process-object.js');

/** @type {() => any} Asking for anything that is missing completes the object, and replaces this prototype. */
const complete = () => require('./process-details.js').complete();
const NativeProxy = require('native:inspect').nativeProxy();
const traps = {
  /** @type {(target: object, key: PropertyKey) => unknown} */
  get: (_, key) => complete()[key],
  /** @type {(target: object, key: PropertyKey) => boolean} */
  has: (_, key) => key in complete(),
  getPrototypeOf: () => Object.getPrototypeOf(complete()),
};
if (!Object.hasOwn(process, '_events')) Object.setPrototypeOf(process, new NativeProxy({}, traps));

module.exports = { process, complete };
