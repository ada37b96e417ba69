// https://nodejs.org/docs/latest-v20.x/api/process.html
// Most programs only want `nextTick`, so the rest of `process` is in files that load on first use.

const loop = require('native:loop');

/** @type {any} */
const process = {
  /** @param {Function} callback @param {unknown[]} args */
  nextTick(callback, ...args) {
    if (typeof callback !== 'function') require('./errors.js').checkType(callback, 'function', 'callback');
    if (!process._exiting) loop.nextTick(callback, args);
  },
  /** @param {number} [code] */
  exit(code) {
    if (code !== undefined) process.exitCode = code;
    loop.exit(announceExit());
  },
  exitCode: undefined,
  _exiting: false,
  env: {},
  [Symbol.toStringTag]: 'process',
};

/** Emits `exit`, once. A listener may change the code. */
function announceExit() {
  if (!process._exiting) {
    process._exiting = true;
    if (Object.hasOwn(process, '_events')) process.emit('exit', Number(process.exitCode ?? 0));
  }
  return Number(process.exitCode ?? 0);
}

loop.setHooks({
  exit(code) {
    if (code !== undefined) process.exitCode = code;
    return announceExit();
  },
});

/** Asking for anything that is missing completes the object, and replaces this prototype. */
const complete = () => require('./process-details.js').complete(process);
const NativeProxy = require('native:inspect').nativeProxy();
Object.setPrototypeOf(
  process,
  new NativeProxy(
    {},
    {
      get: (_, key) => complete()[key],
      has: (_, key) => key in complete(),
      getPrototypeOf: () => Object.getPrototypeOf(complete()),
    },
  ),
);

module.exports = { process, complete };
