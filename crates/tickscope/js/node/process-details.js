// The rest of `process`. It describes one fixed machine, so that a run prints the same everywhere.

const loop = require('native:loop');
const native = require('native:node');
const { node: traits } = require('../hosts/profile.js');
const { EventEmitter } = require('./emitter.js');
const { defineLazily } = require('./lazy.js');
const { process } = require('./process-object.js');

const EXECUTABLE = '/usr/bin/node';

function nanoseconds() {
  loop.observeClock();
  return Math.round(loop.now() * 1e6);
}

/** @param {[number, number]} [since] */
function hrtime([seconds, nanos] = [0, 0]) {
  const elapsed = nanoseconds() - seconds * 1e9 - nanos;
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = () => BigInt(nanoseconds());

function complete() {
  if (Object.hasOwn(process, '_events')) return process;
  Object.setPrototypeOf(process, EventEmitter.prototype);
  EventEmitter.call(process);
  const details = {
    title: 'node',
    version: `v${traits?.version}`,
    versions: { node: traits?.version },
    release: { name: 'node' },
    platform: 'linux',
    arch: 'x64',
    execPath: EXECUTABLE,
    execArgv: [],
    argv: [EXECUTABLE, ...native.programArguments()],
    cwd: () => native.cwd(),
    hrtime,
    features: { ipv6: true },
    umask: () => 0o22,
    getuid: () => 1000,
    getgid: () => 1000,
    uptime: () => nanoseconds() / 1e9,
  };
  Object.assign(process, { ...details, ...process });
  const streams = () => require('./standard-streams.js');
  defineLazily(process, {
    stdout: () => streams().outputStream('stdout', 1),
    stderr: () => streams().outputStream('stderr', 2),
    emitWarning: () => require('./warnings.js').emitWarning,
  });
  require('./process-events.js').connect(process);
  return process;
}

module.exports = { complete };
