// https://nodejs.org/docs/latest-v20.x/api/process.html

const loop = require('native:loop');
const { inPresentContext } = require('./async-context.js');

/** @type {any} */
const process = {
  /** @param {Function} callback @param {unknown[]} args */
  nextTick(callback, ...args) {
    if (typeof callback !== 'function') require('./errors.js').checkType(callback, 'function', 'callback');
    if (!process._exiting) loop.nextTick(inPresentContext(callback), args);
  },
  /** @param {number} [code] */
  exit(code) {
    if (code !== undefined) process.exitCode = code;
    loop.exit(announceExit());
  },
  exitCode: undefined,
  _exiting: false,
  env: new (require('native:inspect').nativeProxy())(
    {},
    { set: (env, name, value) => Reflect.set(env, name, `${value}`) },
  ),
  pid: 1000,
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

/** @type {{ waitsForEver?: () => boolean }} Set by `handles.js`, which most programs never load. */
const ending = {};

loop.setHooks({
  exit(code) {
    if (code !== undefined) process.exitCode = code;
    return code === undefined && ending.waitsForEver?.() ? Number(process.exitCode ?? 0) : announceExit();
  },
});

module.exports = { ending, process };
