// https://wicg.github.io/scheduling-apis/

const loop = require('native:loop');
const { scheduling } = require('../hosts/profile.js');
const { INTERNAL, checkInternal, defineInterface, toDictionary, toMilliseconds } = require('./idl.js');
const { toPriority } = require('./priority.js');

/**
 * What a task was posted with, and a `yield()` within it inherits.
 * @typedef {{ priority?: loop.Priority, signal?: import('./abort.js').AbortSignal }} SchedulingState
 */

class Scheduler {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
  }

  /**
   * @param {Function} callback
   * @param {object} [options]
   */
  postTask(callback, options = undefined) {
    return new Promise((resolve, reject) => {
      if (typeof callback !== 'function') throw new TypeError('The task must be a function.');
      const { delay = 0, priority, signal } = toDictionary(options);
      const state = {
        priority: priority === undefined ? undefined : toPriority(priority),
        signal: signal === undefined ? undefined : require('./abort.js').toSignal(signal),
      };
      schedule(state, { label: 'scheduler.postTask', delay: toMilliseconds(delay) }, reject, () => {
        loop.setContinuation(state);
        try {
          resolve(loop.invoke(callback, undefined, []));
        } catch (error) {
          reject(error);
        }
      });
    });
  }

  yield() {
    return new Promise((resolve, reject) => {
      const options = { label: 'scheduler.yield', continuation: true };
      schedule(loop.continuation() ?? {}, options, reject, () => resolve(undefined));
    });
  }
}
defineInterface(Scheduler);

/**
 * Queues `steps`, and keeps the task in step with its signal until it has run.
 * @param {SchedulingState} state
 * @param {Omit<loop.TaskOptions, 'source'>} options
 * @param {(reason: unknown) => void} reject
 * @param {() => void} steps
 */
function schedule({ priority, signal }, options, reject, steps) {
  if (signal?.aborted) return reject(signal.reason);
  if (options.delay && scheduling.delaysWithTimer) {
    const timer = loop.queueTask({ ...options, source: 'timer', origin: loop.origin() }, () => {
      forgetTimer?.();
      schedule({ priority, signal }, { ...options, delay: 0 }, reject, steps);
    });
    const forgetTimer = cancelOnAbort(signal, timer, reject);
    return;
  }
  const changing = signal && !priority ? require('./task-signal.js').priorityOf(signal) : undefined;
  priority ??= changing?.value ?? 'user-visible';
  const task = loop.queueTask({ ...options, source: 'scheduler', priority }, () => {
    changing?.tasks.delete(task);
    steps();
    ignoreAbort?.();
  });
  changing?.tasks.add(task);
  const ignoreAbort = cancelOnAbort(signal, task, reject);
}

/**
 * @param {SchedulingState['signal']} signal
 * @param {loop.TaskId} task
 * @param {(reason: unknown) => void} reject
 * @returns {(() => void) | undefined} Takes it back.
 */
function cancelOnAbort(signal, task, reject) {
  if (!signal) return undefined;
  return require('./abort.js').whenAborted(signal, (reason) => {
    loop.cancelTask(task);
    reject(reason);
  });
}

/** @global scheduler */
module.exports = { Scheduler, scheduler: new Scheduler(INTERNAL) };
