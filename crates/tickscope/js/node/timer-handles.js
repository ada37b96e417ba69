// https://nodejs.org/docs/latest-v20.x/api/timers.html

const loop = require('native:loop');
const { inPresentContext } = require('./async-context.js');

const LONGEST_DELAY = 2 ** 31 - 1;

/** @type {Map<string, Timeout>} The timers that the program has turned into numbers. */
const numbered = new Map();
let lastNumber = 0;

/** @param {unknown} callback */
function checkCallback(callback) {
  if (typeof callback !== 'function') require('./errors.js').checkType(callback, 'function', 'callback');
}

/** @type {(task: loop.TaskId, isReferenced: boolean) => void} */
const setReferenced = (task, isReferenced) => require('./handles.js').setReferenced(task, isReferenced);

/** @type {Set<string>} */
const warned = new Set();

/** @param {number} ms Negative, or NaN. */
function warnOfOddDelay(ms) {
  const [name, fault] =
    ms < 0 ? ['TimeoutNegativeWarning', 'a negative number'] : ['TimeoutNaNWarning', 'not a number'];
  if (warned.has(name) || !require('../hosts/profile.js').node?.warnsOfOddDelays) return;
  warned.add(name);
  require('./warnings.js').emitWarning(`${ms} is ${fault}.\nTimeout duration was set to 1.`, name);
}

/** @param {any} delay */
function toDelay(delay) {
  const ms = delay * 1;
  if (ms > LONGEST_DELAY) {
    const message = `${ms} does not fit into a 32-bit signed integer.\nTimeout duration was set to 1.`;
    require('./warnings.js').emitWarning(message, 'TimeoutOverflowWarning');
  }
  if (delay !== undefined && !(ms >= 0)) warnOfOddDelay(ms);
  return ms >= 1 && ms <= LONGEST_DELAY ? Math.trunc(ms) : 1;
}

class Timeout {
  #callback;
  #args;
  #options;
  #cleared = false;
  #weak = false;
  /** @type {loop.TaskId | undefined} */
  #task;
  #number = ++lastNumber;

  /** @param {Function} callback @param {unknown} delay @param {unknown[]} args @param {boolean} repeats @param {string} [name] */
  constructor(callback, delay, args, repeats, name) {
    checkCallback(callback);
    this._idleTimeout = toDelay(delay);
    this._repeat = repeats ? this._idleTimeout : null;
    this._destroyed = false;
    this.#callback = inPresentContext(callback);
    this.#args = args;
    const label =
      name ??
      `${repeats ? 'setInterval' : 'setTimeout'}(…, ${typeof delay === 'number' ? delay : this._idleTimeout})`;
    this.#options = { source: /** @type {const} */ ('timer'), label, delay: 0, origin: loop.origin() };
    this.#arm(this._idleTimeout);
  }

  /** @param {number} delay */
  #arm(delay) {
    this.#disarm();
    this._destroyed = false;
    this.#options.delay = delay;
    this.#task = loop.queueTask(this.#options, () => this.#run());
    if (this.#weak) setReferenced(this.#task, false);
  }

  #disarm() {
    if (this.#task === undefined) return;
    if (this.#weak) setReferenced(this.#task, true);
    loop.cancelTask(this.#task);
    this.#task = undefined;
  }

  // An interval counts from the start of its callback, and is set again before that callback's microtasks run.
  #run() {
    const start = this._repeat ? loop.now() : 0;
    if (this.#weak) this.#disarm();
    this.#task = undefined;
    try {
      Reflect.apply(this.#callback, this, this.#args);
    } finally {
      if (this._repeat && this._idleTimeout !== -1)
        this.#arm(Math.max(0, this._repeat - Math.trunc(loop.now() - start)));
      else if (this.#task === undefined) this._destroyed = true;
    }
  }

  /** @param {boolean} weak */
  #setWeak(weak) {
    this.#weak = weak;
    if (this.#task !== undefined) setReferenced(this.#task, !weak);
    return this;
  }

  ref() {
    return this.#setWeak(false);
  }
  unref() {
    return this.#setWeak(true);
  }
  hasRef() {
    return !this.#weak;
  }
  refresh() {
    if (!this.#cleared) this.#arm(this._idleTimeout);
    return this;
  }
  close() {
    this.#cleared = this._destroyed = true;
    this._idleTimeout = -1;
    this.#disarm();
    numbered.delete(`${this.#number}`);
    return this;
  }
  [Symbol.dispose]() {
    this.close();
  }
  [Symbol.toPrimitive]() {
    numbered.set(`${this.#number}`, this);
    return this.#number;
  }
}

class Immediate {
  #task;
  #weak = false;
  _destroyed = false;

  /** @param {Function} callback @param {unknown[]} args */
  constructor(callback, args) {
    checkCallback(callback);
    const run = inPresentContext(callback);
    this.#task = loop.queueTask({ source: 'immediate', label: 'setImmediate' }, () => {
      this._destroyed = true;
      Reflect.apply(run, this, args);
    });
  }

  /** @param {unknown} immediate */
  static clear(immediate) {
    if (!(immediate instanceof Immediate)) return;
    immediate._destroyed = true;
    loop.cancelTask(immediate.#task);
  }

  ref() {
    setReferenced(this.#task, !(this.#weak = false));
    return this;
  }
  unref() {
    setReferenced(this.#task, !(this.#weak = true));
    return this;
  }
  hasRef() {
    return !this.#weak && !this._destroyed;
  }
  [Symbol.dispose]() {
    Immediate.clear(this);
  }
}

/** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => Timeout} */
const setTimeout = (callback, delay, ...args) => new Timeout(callback, delay, args, false);
/** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => Timeout} */
const setInterval = (callback, delay, ...args) => new Timeout(callback, delay, args, true);
/** @type {(callback: Function, ...args: unknown[]) => Immediate} */
const setImmediate = (callback, ...args) => new Immediate(callback, args);

/** @type {(name: string, delay: number, callback: () => void) => Timeout} One of Node's own, which keeps nothing alive. */
const setDeadline = (name, delay, callback) => new Timeout(callback, delay, [], false, name).unref();

/** @param {unknown} timer */
function clearTimeout(timer) {
  if (timer instanceof Timeout) timer.close();
  else if (typeof timer === 'number' || typeof timer === 'string') numbered.get(`${timer}`)?.close();
}

module.exports = {
  setDeadline,
  setTimeout,
  setInterval,
  setImmediate,
  clearTimeout,
  clearInterval: clearTimeout,
  clearImmediate: Immediate.clear,
};
