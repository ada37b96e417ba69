// `mock.timers` of `node:test`.
// https://nodejs.org/docs/latest-v20.x/api/test.html#class-mocktimers

const { codedError } = require('../node/errors.js');
const timerModule = require('../node/timers.js');
const timerPromises = require('../node/timer-promises.js');

/** @typedef {{ due: number, period?: number, run: () => void }} Timer */

class MockTimers {
  /** @type {Set<Timer>} In the order in which they were set. */
  #timers = new Set();
  /** @type {(() => void)[] | undefined} Set while enabled. */
  #undo;
  #now = 0;

  /** @param {string[] | { apis?: string[], now?: number | Date }} options */
  enable(options = {}) {
    if (this.#undo)
      throw codedError(Error, 'ERR_INVALID_STATE', 'Invalid state: MockTimers is already enabled!');
    const { apis = ['setTimeout', 'setInterval', 'setImmediate', 'Date'], now = 0 } = Array.isArray(options)
      ? { apis: options }
      : options;
    [this.#undo, this.#now] = [[], Number(now)];
    /** @type {Record<string, (callback: Function, ...args: any[]) => Timer>} */
    const setters = {
      setTimeout: (callback, delay, ...args) => this.#add(() => callback(...args), delay),
      setInterval: (callback, delay, ...args) => this.#add(() => callback(...args), delay, delay || 1),
      setImmediate: (callback, ...args) => this.#add(() => callback(...args), -1),
    };
    for (const api of apis.filter((name) => name in setters)) {
      for (const owner of [globalThis, timerModule]) {
        // Libraries tell fake timers by `clock`.
        this.#replace(owner, api, Object.assign(setters[api], { clock: this }));
        this.#replace(
          owner,
          api.replace('set', 'clear'),
          (/** @type {Timer} */ timer) => void this.#timers.delete(timer),
        );
      }
    }
    if (apis.includes('setTimeout')) this.#replace(timerPromises, 'setTimeout', this.#sleep.bind(this));
    if (apis.includes('Date')) this.#replace(globalThis, 'Date', this.#date());
  }

  /** @param {any} owner @param {string} name @param {unknown} value */
  #replace(owner, name, value) {
    const original = owner[name];
    this.#undo?.push(() => (owner[name] = original));
    owner[name] = value;
  }

  /** @param {() => void} run @param {number} [delay] @param {number} [period] */
  #add(run, delay = 0, period = undefined) {
    const timer = { due: this.#now + (Number(delay) || 0), period, run, hasRef: () => true };
    const itself = () => timer;
    const refresh = () => (this.#timers.add(Object.assign(timer, { due: this.#now + delay })), timer);
    this.#timers.add(Object.assign(timer, { ref: itself, unref: itself, refresh }));
    return timer;
  }

  /** @param {number} delay @param {unknown} value @param {{ signal?: any }} options */
  #sleep(delay, value, { signal } = {}) {
    return new Promise((resolve, reject) => {
      const abort = () => reject(new (require('../node/errors.js').AbortError)(signal));
      if (signal?.aborted) return abort();
      signal?.addEventListener('abort', abort);
      this.#add(() => resolve(value), delay);
    });
  }

  #date() {
    const now = () => this.#now;
    return new Proxy(globalThis.Date, {
      apply: (Real) => new Real(now()).toString(),
      construct: (Real, args, target) => Reflect.construct(Real, args.length > 0 ? args : [now()], target),
      get: (Real, key) => (key === 'now' ? now : Reflect.get(Real, key)),
    });
  }

  #checkEnabled() {
    if (!this.#undo)
      throw codedError(
        Error,
        'ERR_INVALID_STATE',
        'Invalid state: You should enable MockTimers first by calling the .enable function',
      );
  }

  /** As in Node, the clock reaches its new time before any timer runs. */
  tick(time = 1) {
    this.#checkEnabled();
    this.#now += time;
    for (;;) {
      const [timer] = [...this.#timers].sort((one, other) => one.due - other.due);
      if (!timer || timer.due > this.#now) return;
      if (timer.period === undefined) this.#timers.delete(timer);
      else timer.due += timer.period;
      timer.run();
    }
  }

  runAll() {
    this.tick(Math.max(this.#now, ...[...this.#timers].map(({ due }) => due)) - this.#now);
  }

  /** @param {number} time */
  setTime(time) {
    this.#checkEnabled();
    this.#now = time;
  }

  reset() {
    for (const undo of this.#undo?.toReversed() ?? []) undo();
    this.#undo = undefined;
    this.#timers.clear();
  }
}

module.exports = { MockTimers };
