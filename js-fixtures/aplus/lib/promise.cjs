// A promise written from scratch that passes all 872 tests of Promises/A+: `just aplus js-fixtures/aplus/lib/promise.cjs`.
// The numbers are the clauses of https://promisesaplus.com/.

class Pledge {
  #state = 'pending';
  #result;
  #reactions = [];

  constructor(executor) {
    this.#follow(executor);
  }

  // With these three, the class is its own adapter for the suite.
  static resolved = (value) => new Pledge((resolve) => resolve(value));
  static rejected = (reason) => new Pledge((_, reject) => reject(reason));
  static deferred() {
    const deferred = {};
    deferred.promise = new Pledge((resolve, reject) => Object.assign(deferred, { resolve, reject }));
    return deferred;
  }

  then(onFulfilled, onRejected) {
    // 2.2.7: a new promise, settled by the handler, or like this one if there is no handler.
    return new Pledge((resolve, reject) => {
      this.#reactions.push(() => {
        const [handler, passOn] = this.#state === 'fulfilled' ? [onFulfilled, resolve] : [onRejected, reject];
        try {
          if (typeof handler === 'function') resolve(handler(this.#result));
          else passOn(this.#result);
        } catch (error) {
          reject(error);
        }
      });
      this.#flush();
    });
  }

  catch(onRejected) {
    return this.then(undefined, onRejected);
  }

  // 2.3.3.3: whichever comes first counts, of resolving, rejecting and throwing.
  #follow(source) {
    let decided = false;
    const first = (action) => (value) => {
      if (decided) return;
      decided = true;
      action(value);
    };
    const reject = first((reason) => this.#settle('rejected', reason));
    try {
      source(first((value) => this.#resolve(value)), reject);
    } catch (error) {
      reject(error);
    }
  }

  // 2.3: the promise resolution procedure.
  #resolve(value) {
    try {
      if (value === this) throw new TypeError('A promise cannot be resolved with itself');
      // 2.3.3.1: `then` may be a getter, so it is read once.
      const then = Object(value) === value ? value.then : undefined;
      if (typeof then !== 'function') this.#settle('fulfilled', value);
      // A+ allows calling `then` at once. Native promises take a microtask, and so does this one.
      else queueMicrotask(() => this.#follow((resolve, reject) => then.call(value, resolve, reject)));
    } catch (error) {
      this.#settle('rejected', error);
    }
  }

  #settle(state, result) {
    this.#state = state;
    this.#result = result;
    this.#flush();
  }

  // 2.2.4 and 2.2.6: handlers run later, in the order they were added.
  #flush() {
    if (this.#state === 'pending') return;
    for (const reaction of this.#reactions.splice(0)) queueMicrotask(reaction);
  }
}

module.exports = Pledge;
