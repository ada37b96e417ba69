// Slow messages: from a worker thread, from a forked child, and from a watcher of files.

const { ChildProcess } = require('node:child_process');
const fs = require('node:fs');
const { Worker } = require('node:worker_threads');
const { isHeldUntil } = require('./io.cjs');
const { callSites, callerOf, nobody, wrap } = require('./points.cjs');

/** @type {WeakMap<object, unknown[][]>} The events that wait, by their emitter. */
const waiting = new WeakMap();
/** The events that Node's loop brings. Others, such as `newListener`, belong to the call that makes them. */
const ARRIVALS = ['message', 'messageerror', 'change', 'error', 'disconnect', 'exit', 'close'];
const nextTurn = setImmediate;

/**
 * What arrives after a held event waits behind it, and then each has a task of its own.
 * @param {object} owner @param {string} name @param {string} label @param {import('./points.cjs').Caller} caller
 */
function watchEvent(owner, name, label, caller) {
  wrap(owner, 'emit', (real, emitter, args) => {
    const deliver = () => {
      const queue = waiting.get(emitter) ?? [];
      const next = queue.shift();
      if (queue.length > 0) nextTurn(deliver);
      else waiting.delete(emitter);
      if (next) Reflect.apply(real, emitter, next);
    };
    if (args[0] === name && !waiting.has(emitter) && isHeldUntil(caller, label, () => nextTurn(deliver)))
      waiting.set(emitter, []);
    const queue = ARRIVALS.includes(args[0]) ? waiting.get(emitter) : undefined;
    return queue ? queue.push(args) > 0 : Reflect.apply(real, emitter, args);
  });
}

/** As a worker ends, Node delivers its last messages at once, and then drops its listeners. */
function watchWorkersEnd() {
  const { emit } = Worker.prototype;
  wrap(Worker.prototype, 'removeAllListeners', function remove(real, worker, args) {
    if (waiting.has(worker) && callSites(remove)[0]?.getFileName() === 'node:internal/worker') {
      const queue = waiting.get(worker) ?? [];
      waiting.delete(worker);
      for (const event of queue) Reflect.apply(emit, worker, event);
    }
    return Reflect.apply(real, worker, args);
  });
}

function watchMessages() {
  watchWorkersEnd();
  watchEvent(Worker.prototype, 'message', 'a message from a worker', nobody('worker'));
  watchEvent(ChildProcess.prototype, 'message', 'a message from a child process', nobody('child'));
  wrap(fs, 'watch', function watch(real, self, args) {
    const [watcher, caller] = [Reflect.apply(real, self, args), callerOf(watch)];
    if (!caller) return watcher;
    watchEvent(watcher, 'change', 'fs.watch', caller);
    // A watcher that is closed reports no more changes.
    wrap(watcher, 'close', (close, _, values) => (waiting.delete(watcher), close.apply(watcher, values)));
    return watcher;
  });
}

module.exports = { watchMessages };
