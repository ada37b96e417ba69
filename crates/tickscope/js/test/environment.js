// The globals of a test file. jsdom and happy-dom run inside Node, so their tests have Node's globals too.

const loop = require('native:loop');
const native = require('native:test');
const { hasWindow } = require('../hosts/profile.js');
const session = require('./session.js');

/** Test libraries read these variables. */
const NO_SECRET =
  /^(CI|TEST|MODE|DEV|PROD|SSR|TZ|LANG|(COLOR)?TERM|(NO|FORCE)_COLOR|VITEST\w*|JEST_WORKER_ID)$/;

/** @type {any} */
const global = globalThis;
const process = require('../node/process.js').complete();

/** @param {Record<string, unknown>} values */
function defineGlobals(values) {
  for (const [name, value] of Object.entries(values))
    Object.defineProperty(global, name, { value, writable: true, configurable: true });
}

/** @param {import('./types.js').Setup} setup @param {import('./types.js').Configuration} configuration */
function install({ folder, framework, aliases }, { env, timeZone, surface }) {
  Object.assign(process.env, env);
  process.cwd = () => folder;
  process.exit = (/** @type {unknown} */ code) => {
    throw new Error(`process.exit was called with ${code}`);
  };
  global.Error.stackTraceLimit = 100;
  if (hasWindow) {
    defineGlobals({ global, process, Buffer: require('../node/buffer.js').Buffer });
    // Tests spy on Jest's `window` as on a getter.
    if (framework === 'jest')
      Object.defineProperty(global, 'window', { get: () => global, configurable: true });
    // Jest's window has timers of its own. Vitest leaves Node's in place.
    const {
      setTimeout,
      clearTimeout,
      setInterval,
      clearInterval,
      setImmediate,
      clearImmediate,
    } = require('../node/timers.js');
    defineGlobals({ setImmediate, clearImmediate });
    if (framework !== 'jest') defineGlobals({ setTimeout, clearTimeout, setInterval, clearInterval });
  }
  require('./modules.js').install(aliases);
  require('./surface.js').adopt(surface);
  watchVariables(timeZone, framework);
}

/** Keeps what a test reads private, and follows its time zone. @param {string | undefined} usual @param {import('./types.js').Framework} framework */
function watchVariables(usual, framework) {
  let current = 'UTC';
  /** @param {unknown} given */
  function adopt(given) {
    const zone = `${given ?? usual ?? 'UTC'}`.replace(/^:/, '').replace(/^((Etc\/)?(UTC|GMT)0?)?$/i, 'UTC');
    if (zone !== current && !require('./time-zone.js').setTimeZone(zone))
      session.cannotJudge(`tickscope doesn't supply the time zone ${zone}`);
    current = zone;
  }
  adopt(usual);
  // Node notices a new `TZ`, but Jest gives a test only a copy of the environment.
  const change = (/** @type {PropertyKey} */ name, /** @type {unknown} */ value) =>
    name === 'TZ' && framework !== 'jest' && adopt(value);
  process.env = new Proxy(process.env, {
    get(env, name) {
      const value = env[name];
      if (typeof value === 'string' && name !== 'NODE_ENV' && !NO_SECRET.test(String(name)))
        native.markPrivate(value);
      return value;
    },
    set: (env, name, value) => (change(name, value), Reflect.set(env, name, `${value}`)),
    deleteProperty: (env, name) => (change(name, undefined), Reflect.deleteProperty(env, name)),
  });
}

/**
 * Tells `blame` of each error that the test neither catches nor listens for.
 * @param {(error: unknown) => void} blame
 * @param {{ emit(name: string, ...args: unknown[]): boolean }} [listeners] Those that may deal with it, if not `process`.
 */
function catchErrors(blame, listeners = process) {
  const tellWindow = hasWindow ? require('./window-errors.js').tellWindow : () => false;
  loop.setHooks({
    error(error, message, filename, lineno, colno) {
      const isHeard = tellWindow({ error, message, filename, lineno, colno });
      if (!isHeard && !listeners.emit('uncaughtException', error)) blame(error);
      return true;
    },
    unhandledRejection(promise, reason) {
      if (!listeners.emit('unhandledRejection', reason, promise)) blame(reason);
      return true;
    },
    rejectionHandled: (promise) => process.emit('rejectionHandled', promise),
  });
}

/** Where the test's process is the runner's own, its exit code is the verdict. */
function checkExitCode() {
  process.emit('exit', Number(process.exitCode ?? 0));
  if (Number(process.exitCode ?? 0) !== 0)
    session.fail(new Error(`process.exitCode was set to ${process.exitCode}`));
}

module.exports = { catchErrors, checkExitCode, defineGlobals, install, process };
