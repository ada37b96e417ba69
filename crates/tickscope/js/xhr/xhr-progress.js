const loop = require('native:loop');

/** The least time between two `progress` events, in milliseconds: https://xhr.spec.whatwg.org/#the-send()-method */
const INTERVAL = 50;

/** Reports the first piece of a body at once, and those that follow it closely together. */
class Throttle {
  #report;
  /** @type {loop.TaskId | undefined} */
  #timer;
  #quietUntil = 0;

  /** @param {() => void} report */
  constructor(report) {
    this.#report = report;
  }

  advance() {
    if (this.#timer !== undefined) return;
    const delay = this.#quietUntil - loop.now();
    if (delay <= 0) return this.#fire();
    this.#timer = loop.queueTask({ source: 'network', label: 'XMLHttpRequest progress', delay }, () =>
      this.#fire(),
    );
  }

  stop() {
    if (this.#timer !== undefined) loop.cancelTask(this.#timer);
    this.#timer = undefined;
  }

  #fire() {
    this.#timer = undefined;
    this.#quietUntil = loop.now() + INTERVAL;
    this.#report();
  }
}

module.exports = { Throttle };
