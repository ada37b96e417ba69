// https://nodejs.org/docs/latest-v20.x/api/events.html#class-eventseventemitterasyncresource-extends-eventemitter

const { AsyncResource } = require('./async-hooks.js');
const { EventEmitter } = require('./emitter.js');

/** Its listeners run in the context in which it was made. */
class EventEmitterAsyncResource extends /** @type {new (options: unknown) => any} */ (EventEmitter) {
  /** @param {any} [options] */
  constructor(options) {
    super(options);
    this.asyncResource = Object.assign(new AsyncResource(options?.name ?? new.target.name), {
      eventEmitter: this,
    });
  }

  /** @param {unknown[]} args */
  emit(...args) {
    return this.asyncResource.runInAsyncScope(super.emit, this, ...args);
  }
  emitDestroy() {
    this.asyncResource.emitDestroy();
  }
  get asyncId() {
    return this.asyncResource.asyncId();
  }
}

module.exports = { EventEmitterAsyncResource };
