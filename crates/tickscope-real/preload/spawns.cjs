// Child processes and worker threads that are slow to start, and children that get ahead of their parent.

const { ChildProcess } = require('node:child_process');
const { join } = require('node:path');
const threads = require('node:worker_threads');
const { hold, isNothingSlow } = require('./holds.cjs');
const { callerOf, reach, stall, wrap } = require('./points.cjs');
const { watchOutput } = require('./sockets.cjs');

/** Windows has no signal that stops a process. */
function watchChildren() {
  if (process.platform === 'win32') return;
  wrap(ChildProcess.prototype, 'spawn', function spawn(real, child, args) {
    const caller = callerOf(spawn);
    const ms = caller && reach('spawn', caller, { label: 'child_process.spawn' }, isNothingSlow());
    const result = Reflect.apply(real, child, args);
    if (!caller || child.pid === undefined) return result;
    watchOutput(child, caller);
    stall(reach('after-spawn', caller));
    if (ms === undefined) return result;
    // `child.kill` would set `killed`, which the test may read.
    process.kill(child.pid, 'SIGSTOP');
    const resume = () => {
      process.off('exit', resume);
      if (child.exitCode === null && child.signalCode === null) process.kill(child.pid, 'SIGCONT');
    };
    process.on('exit', resume);
    void hold('spawn', ms).then(resume);
    return result;
  });
}

function watchWorkers() {
  /** @type {(target: any, args: any[], newTarget: Function) => object} */
  const construct = (target, [file, options = {}], newTarget) => {
    const caller = options.env === threads.SHARE_ENV ? undefined : callerOf(construct);
    const ms = caller && reach('spawn', caller, { label: 'new Worker' });
    if (ms === undefined) return Reflect.construct(target, [file, options], newTarget);
    const env = { ...(options.env ?? process.env) };
    env.TICKSCOPE_LATE_START = JSON.stringify([ms, env.NODE_OPTIONS]);
    env.NODE_OPTIONS = `--require ${JSON.stringify(join(__dirname, 'late-start.cjs'))} ${env.NODE_OPTIONS ?? ''}`;
    return Reflect.construct(target, [file, { ...options, env }], newTarget);
  };
  threads.Worker = new Proxy(threads.Worker, { construct });
}

function watchSpawns() {
  watchChildren();
  watchWorkers();
}

module.exports = { watchSpawns };
