// The rest of `process`. It describes one fixed machine, so that a run prints the same everywhere.

const loop = require('native:loop');
const native = require('native:node');
const { EventEmitter } = require('./emitter.js');
const { defineLazily } = require('./lazy.js');

const VERSION = '20.20.2';
const EXECUTABLE = '/usr/bin/node';

const nanoseconds = () => Math.round(loop.now() * 1e6);

/** @param {[number, number]} [since] */
function hrtime([seconds, nanos] = [0, 0]) {
  const elapsed = nanoseconds() - seconds * 1e9 - nanos;
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = () => BigInt(nanoseconds());

/** @param {'stdout' | 'stderr'} name @param {number} fd */
function outputStream(name, fd) {
  return Object.assign(new EventEmitter(), {
    fd,
    writable: true,
    /** @param {unknown} chunk @param {unknown[]} rest An encoding, a callback, or both. */
    write(chunk, ...rest) {
      if (typeof chunk === 'string') loop.write(name, chunk);
      else if (chunk instanceof Uint8Array) loop.write(name, require('./encodings.js').decode(chunk));
      else
        throw require('./errors.js').wrongType(
          'chunk',
          'of type string or an instance of Buffer, TypedArray, or DataView',
          chunk,
        );
      const callback = rest.at(-1);
      if (typeof callback === 'function') loop.nextTick(callback, []);
      return true;
    },
  });
}

/** @param {any} process */
function complete(process) {
  if (Object.hasOwn(process, '_events')) return process;
  Object.setPrototypeOf(process, EventEmitter.prototype);
  EventEmitter.call(process);
  const details = {
    title: 'node',
    version: `v${VERSION}`,
    versions: { node: VERSION },
    release: { name: 'node' },
    platform: 'linux',
    arch: 'x64',
    pid: 1000,
    execPath: EXECUTABLE,
    execArgv: [],
    argv: [EXECUTABLE, ...native.programArguments()],
    cwd: () => native.cwd(),
    hrtime,
    uptime: () => loop.now() / 1000,
    stdout: outputStream('stdout', 1),
    stderr: outputStream('stderr', 2),
    getBuiltinModule: (/** @type {string} */ name) => require('./built-ins.js').findBuiltIn(name),
  };
  Object.assign(process, { ...details, ...process });
  defineLazily(process, { emitWarning: () => require('./warnings.js').emitWarning });
  require('./process-events.js').connect(process);
  return process;
}

module.exports = { complete };
