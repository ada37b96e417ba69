// Turns what the loop reports into the events of `process`.

const loop = require('native:loop');
const { rejectionMode } = require('native:node');

/** Node's exit code when an `uncaughtException` listener throws. */
const HANDLER_FAILED = 7;

/** @param {any} reason */
function asError(reason) {
  if (
    typeof reason === 'object' &&
    reason !== null &&
    (reason instanceof Error || Object.hasOwn(reason, 'stack'))
  )
    return reason;
  const text = typeof reason === 'string' ? reason : require('../console/inspect.js').inspect(reason);
  const message =
    'This error originated either by throwing inside of an async function without a catch block, or by rejecting ' +
    `a promise which was not handled with .catch(). The promise rejected with the reason "${text}".`;
  const error = require('./errors.js').codedError(Error, 'ERR_UNHANDLED_REJECTION', message);
  return Object.assign(error, { name: 'UnhandledPromiseRejection' });
}

/** @param {any} process */
function connect(process) {
  /** @param {unknown} error @param {string} origin @returns {boolean} Whether anything listened. */
  function raise(error, origin) {
    try {
      process.emit('uncaughtExceptionMonitor', error, origin);
      return process.emit('uncaughtException', error, origin);
    } catch (second) {
      loop.print('stderr', `Uncaught ${require('../console/inspect.js').inspect(second)}`);
      process._exiting = true;
      return process.exit(HANDLER_FAILED);
    }
  }

  /** https://nodejs.org/docs/latest-v20.x/api/cli.html#--unhandled-rejectionsmode
   * @param {Promise<unknown>} promise @param {unknown} reason */
  function unhandledRejection(promise, reason) {
    const mode = rejectionMode();
    if (mode === 'strict' && !raise(asError(reason), 'unhandledRejection')) return false;
    const heard = process.emit('unhandledRejection', reason, promise);
    if (mode === 'throw') return heard || raise(asError(reason), 'unhandledRejection');
    if (mode === 'warn' || (mode !== 'none' && !heard)) {
      process.emitWarning(
        require('../console/format.js').format([reason]),
        'UnhandledPromiseRejectionWarning',
      );
    }
    if (mode === 'warn-with-error-code' && !heard) process.exitCode = 1;
    return true;
  }

  loop.setHooks({
    error: (error) => raise(error, 'uncaughtException'),
    unhandledRejection,
    rejectionHandled(promise) {
      if (process.emit('rejectionHandled', promise)) return;
      process.emitWarning('Promise rejection was handled asynchronously', 'PromiseRejectionHandledWarning');
    },
    beforeExit: () =>
      require('./handles.js').isAnyOpen() || process.emit('beforeExit', Number(process.exitCode ?? 0)),
  });
}

module.exports = { connect };
