// https://nodejs.org/docs/latest-v20.x/api/diagnostics_channel.html
// UNSUPPORTED: the channels on which Node's own modules publish.

const { nextTick } = require('./async-context.js');
const { checkType } = require('./errors.js');

/** @type {Map<unknown, Channel>} */
const channels = new Map();

/** What a subscriber throws is an uncaught exception, later. @type {<T>(steps: () => T) => T | undefined} */
function guarded(steps) {
  try {
    return steps();
  } catch (error) {
    nextTick(() => {
      throw error;
    });
    return undefined;
  }
}

class Channel {
  /** @type {Function[]} */
  #subscribers = [];
  /** @type {Map<any, (message: unknown) => unknown>} */
  #stores = new Map();

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
  }

  get hasSubscribers() {
    return this.#subscribers.length + this.#stores.size > 0;
  }
  /** @param {Function} subscriber */
  subscribe(subscriber) {
    checkType(subscriber, 'function', 'subscription');
    this.#subscribers = [...this.#subscribers, subscriber];
  }
  /** @param {Function} subscriber */
  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index >= 0;
  }
  /** @param {unknown} message */
  publish(message) {
    for (const subscriber of this.#subscribers) guarded(() => subscriber(message, this.name));
  }
  /** @param {unknown} store */
  bindStore(store, transform = (/** @type {unknown} */ message) => message) {
    this.#stores.set(store, transform);
  }
  /** @param {unknown} store */
  unbindStore(store) {
    return this.#stores.delete(store);
  }
  /** @param {unknown} message @param {Function} steps @param {unknown} [self] @param {unknown[]} args */
  runStores(message, steps, self, ...args) {
    let run = () => {
      this.publish(message);
      return Reflect.apply(steps, self, args);
    };
    for (const [store, transform] of this.#stores) {
      const inner = run;
      run = () =>
        store.run(
          guarded(() => transform(message)),
          inner,
        );
    }
    return run();
  }
}

/** @param {string | symbol} name */
function channel(name) {
  const found = channels.get(name) ?? new Channel(name);
  channels.set(name, found);
  return found;
}

const EVENTS = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];

/** @type {(tracing: any, context: any, error: unknown) => void} */
function publishError(tracing, context, error) {
  context.error = error;
  tracing.error.publish(context);
}

/** @type {(tracing: any, context: any, steps: () => unknown) => unknown} */
const traced = (tracing, context, steps) =>
  tracing.start.runStores(context, () => {
    try {
      return steps();
    } catch (error) {
      publishError(tracing, context, error);
      throw error;
    } finally {
      tracing.end.publish(context);
    }
  });

/** @type {ThisType<any> & Record<string, any>} */
const tracingMembers = {
  get hasSubscribers() {
    return EVENTS.some((event) => this[event].hasSubscribers);
  },
  /** @param {Record<string, Function>} handlers */
  subscribe(handlers) {
    for (const event of EVENTS) if (handlers[event]) this[event].subscribe(handlers[event]);
  },
  /** @param {Record<string, Function>} handlers */
  unsubscribe(handlers) {
    return !EVENTS.map((event) => !handlers[event] || this[event].unsubscribe(handlers[event])).includes(
      false,
    );
  },
  /** @param {Function} steps @param {any} context @param {unknown} [self] @param {unknown[]} args */
  traceSync(steps, context = {}, self = undefined, ...args) {
    const call = () => Reflect.apply(steps, self, args);
    return this.hasSubscribers ? traced(this, context, () => (context.result = call())) : call();
  },
  /** @param {Function} steps @param {any} context @param {unknown} [self] @param {unknown[]} args */
  tracePromise(steps, context = {}, self = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(steps, self, args);
    const settled = () => [this.asyncStart, this.asyncEnd].forEach((it) => it.publish(context));
    const fulfilled = (/** @type {unknown} */ result) => {
      context.result = result;
      settled();
      return result;
    };
    const rejected = (/** @type {unknown} */ error) => {
      publishError(this, context, error);
      settled();
      return Promise.reject(error);
    };
    return traced(this, context, () =>
      Promise.resolve(Reflect.apply(steps, self, args)).then(fulfilled, rejected),
    );
  },
  /** @param {Function} steps @param {number} position @param {any} context @param {unknown} [self] @param {any[]} args */
  traceCallback(steps, position = -1, context = {}, self = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(steps, self, args);
    const callback = args.at(position);
    checkType(callback, 'function', 'callback');
    args.splice(position, 1, (/** @type {unknown[]} */ ...results) => {
      if (results[0]) publishError(this, context, results[0]);
      else context.result = results[1];
      return this.asyncStart.runStores(context, () => {
        try {
          return callback(...results);
        } finally {
          this.asyncEnd.publish(context);
        }
      });
    });
    return traced(this, context, () => Reflect.apply(steps, self, args));
  },
};

/** @param {any} source A name, or the five channels. */
function tracingChannel(source) {
  const own = EVENTS.map((event) => [
    event,
    typeof source === 'string' ? channel(`tracing:${source}:${event}`) : source[event],
  ]);
  return Object.assign(Object.create(tracingMembers), Object.fromEntries(own));
}

module.exports = {
  Channel,
  channel,
  hasSubscribers: (/** @type {string} */ name) => channel(name).hasSubscribers,
  subscribe: (/** @type {string} */ name, /** @type {Function} */ subscriber) =>
    channel(name).subscribe(subscriber),
  tracingChannel,
  unsubscribe: (/** @type {string} */ name, /** @type {Function} */ subscriber) =>
    channel(name).unsubscribe(subscriber),
};
