// https://w3c.github.io/IndexedDB/#request-api

const loop = require('native:loop');
const { eventClass, member } = require('../web/event-class.js');
const { defineHandlers } = require('../web/event-handlers.js');
const { EventTarget, GET_PARENT, fire } = require('../web/event-target.js');
const { Event } = require('../web/event.js');
const { INTERNAL, checkInternal, defineInterface, domException } = require('../web/idl.js');

const IDBVersionChangeEvent = eventClass('IDBVersionChangeEvent', {
  oldVersion: member.number,
  newVersion: member.nullable,
});

/** What a request holds. Programs see it through its `target`. */
class Request {
  done = false;
  /** @type {unknown} */
  result;
  /** @type {Error | null} */
  error = null;

  /**
   * @param {object | null} source Null for a request that opens or deletes a database.
   * @param {object | null} transaction
   */
  constructor(source, transaction) {
    this.source = source;
    this.transaction = transaction;
    /** @type {IDBRequest} */
    this.target = new (source ? IDBRequest : IDBOpenDBRequest)(INTERNAL, this);
  }

  /**
   * @param {unknown} result
   * @param {Error | null} [error]
   */
  settle(result, error = null) {
    Object.assign(this, { done: true, result, error });
  }

  /** Fires `success` or `error`, and says what came of that. */
  announce(
    event = this.error ? new Event('error', { bubbles: true, cancelable: true }) : new Event('success'),
  ) {
    const before = loop.callbacksThrown();
    const isPrevented = !fire(this.target, event);
    return { isPrevented, listenerThrew: loop.callbacksThrown() > before };
  }
}

class IDBRequest extends EventTarget {
  #request;

  /**
   * @param {unknown} key
   * @param {Request} request
   */
  constructor(key, request) {
    checkInternal(key);
    super();
    this.#request = request;
  }

  get #finished() {
    if (!this.#request.done) throw domException('InvalidStateError', 'The request has not finished.');
    return this.#request;
  }

  get result() {
    return this.#finished.result;
  }
  get error() {
    return this.#finished.error;
  }
  get source() {
    return this.#request.source;
  }
  get transaction() {
    return this.#request.transaction;
  }
  get readyState() {
    return this.#request.done ? 'done' : 'pending';
  }

  [GET_PARENT]() {
    return this.#request.source && this.#request.transaction;
  }
}
defineInterface(IDBRequest);
defineHandlers(IDBRequest.prototype, ['success', 'error']);

class IDBOpenDBRequest extends IDBRequest {}
defineInterface(IDBOpenDBRequest);
defineHandlers(IDBOpenDBRequest.prototype, ['blocked', 'upgradeneeded']);

module.exports = { IDBOpenDBRequest, IDBRequest, IDBVersionChangeEvent, Request };
