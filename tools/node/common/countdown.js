const { mustCall } = require('./index.js');

/** Calls back once `dec` has been called that many times. */
class Countdown {
  /** @param {number} limit @param {Function} callback */
  constructor(limit, callback) {
    this.remaining = limit;
    this.callback = mustCall(callback);
  }

  dec() {
    if (this.remaining <= 0) throw new Error('the countdown has ended');
    if (--this.remaining === 0) this.callback();
    return this.remaining;
  }
}

module.exports = Countdown;
