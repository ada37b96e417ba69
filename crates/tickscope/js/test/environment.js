// The globals of a test file. jsdom and happy-dom run inside Node, so their tests have Node's globals too.

const loop = require('native:loop');
const { hasWindow } = require('../hosts/profile.js');

const TIMERS = /** @type {const} */ ([
  'setTimeout',
  'setInterval',
  'setImmediate',
  'clearTimeout',
  'clearInterval',
  'clearImmediate',
]);

/** @type {any} */
const global = globalThis;

/** @param {Record<string, unknown>} values */
function defineGlobals(values) {
  for (const [name, value] of Object.entries(values))
    Object.defineProperty(global, name, { value, writable: true, configurable: true });
}

/** @param {import('./types.js').Setup} setup */
function install({ folder, framework, options }) {
  const process = require('../node/process.js').complete();
  Object.assign(process.env, { NODE_ENV: 'test', NO_COLOR: '1' }, options.env);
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
    // Jest's window has timers of its own, and no `setImmediate`. Vitest leaves Node's in place.
    const timers = require('../node/timers.js');
    if (framework !== 'jest') defineGlobals(Object.fromEntries(TIMERS.map((name) => [name, timers[name]])));
  }
  catchErrors(
    process,
    framework === 'vitest' ? require('./session.js').stray : require('./suite.js').failAtOnce,
  );
}

/** An error counts unless the test listens for such. @param {any} process @param {(error: unknown) => void} blame */
function catchErrors(process, blame) {
  const tellWindow = hasWindow ? require('./window-errors.js').tellWindow : () => false;
  loop.setHooks({
    error(error, message, filename, lineno, colno) {
      const isHeard = tellWindow({ error, message, filename, lineno, colno });
      if (!isHeard && !process.emit('uncaughtException', error)) blame(error);
      return true;
    },
    unhandledRejection(promise, reason) {
      if (!process.emit('unhandledRejection', reason, promise)) blame(reason);
      return true;
    },
    rejectionHandled: (promise) => process.emit('rejectionHandled', promise),
  });
}

module.exports = { defineGlobals, install };
