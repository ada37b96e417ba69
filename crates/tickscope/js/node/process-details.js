// The rest of `process`. It describes one fixed machine, so that a run prints the same everywhere.

const loop = require('native:loop');
const native = require('native:node');
const { node: traits } = require('../hosts/profile.js');
const { EventEmitter } = require('./emitter.js');
const { defineLazily } = require('./lazy.js');
const { process } = require('./process-object.js');

const EXECUTABLE = '/usr/bin/node';
const HEAP = 32 * 2 ** 20;
const ABSENT =
  `abort chdir dlopen getActiveResourcesInfo kill loadEnvFile resourceUsage setegid seteuid setgid setuid
  setUncaughtExceptionCaptureCallback`.split(/\s+/);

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

const memoryUsage = () => ({
  rss: 2 * HEAP,
  heapTotal: HEAP,
  heapUsed: HEAP / 2,
  external: 0,
  arrayBuffers: 0,
});
memoryUsage.rss = () => memoryUsage().rss;

/** @param {string} name */
const absent = (name) => () => {
  throw require('./errors.js').unsupplied(`\`process.${name}\``);
};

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
    report: { getReport: absent('report.getReport') },
    features: { ipv6: true },
    umask: () => 0o22,
    getuid: () => 1000,
    getgid: () => 1000,
    geteuid: () => 1000,
    getegid: () => 1000,
    memoryUsage,
    // Code takes no time.
    cpuUsage: () => ({ user: 0, system: 0 }),
    hasUncaughtExceptionCaptureCallback: () => false,
    setSourceMapsEnabled() {},
    ...Object.fromEntries(ABSENT.map((name) => [name, absent(name)])),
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
