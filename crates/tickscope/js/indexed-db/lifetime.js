// https://w3c.github.io/IndexedDB/#transaction-lifecycle

const loop = require('native:loop');
const { fire } = require('../web/event-target.js');
const { Event } = require('../web/event.js');
const { domException } = require('../web/idl.js');
const { answer, startTransactions } = require('./backend.js');
const { Request } = require('./request.js');

/**
 * @typedef {import('./storage.js').Store} Store
 * @typedef {{ label: string, run(): unknown, request?: Request, origin: loop.Origin }} Operation
 */

const aborted = () =>
  domException('AbortError', 'The transaction was aborted, so the request cannot be fulfilled.');

/** What a transaction holds and does. Programs see it through its `target`. */
class Transaction {
  /** @type {'active' | 'inactive' | 'committing' | 'finished'} */
  state = 'active';
  /** @type {Error | null} */
  error = null;
  /** @type {any} */
  target;
  /** @type {import('./storage.js').UndoLog} */
  undo = [];
  /** @type {Operation[]} */
  operations = [];
  /** The index of the first operation that has not run, and of the first that has not been sent. */
  next = 0;
  unsent = 0;
  /** @type {loop.TaskId | undefined} */
  task;
  origin = loop.origin();
  /** The program itself has ended it. */
  wasEnded = false;

  /**
   * @param {import('./backend.js').Database} database
   * @param {string} mode
   * @param {Store[] | null} scope
   * @param {(committed: boolean, announce: () => void) => void} finish Calls `announce` among its own steps.
   */
  constructor(database, mode, scope, finish) {
    this.database = database;
    this.mode = mode;
    this.finish = finish;
    this.claim = {
      agent: loop.agent,
      scope,
      writes: mode !== 'readonly',
      started: false,
      wake: () => this.goOn(),
    };
    database.claims.push(this.claim);
    startTransactions(database);
  }

  /** A program that uses a transaction after it has committed by itself has usually awaited something else. */
  noteLateUse() {
    if (loop.tracing && !this.wasEnded && !this.error) loop.recordLateUse(this.origin);
  }

  checkActive() {
    if (this.state === 'active') return;
    this.noteLateUse();
    const why = this.state === 'inactive' ? 'is not active' : 'has finished';
    throw domException('TransactionInactiveError', `The transaction ${why}.`);
  }

  checkNotFinished() {
    if (this.state !== 'finished' && this.state !== 'committing') return;
    this.noteLateUse();
    throw domException('InvalidStateError', 'The transaction has finished.');
  }

  checkWritable() {
    if (this.mode === 'readonly') throw domException('ReadOnlyError', 'The transaction is read-only.');
  }

  /**
   * https://w3c.github.io/IndexedDB/#asynchronously-execute-a-request
   * @param {string} method
   * @param {() => unknown} run
   * @param {Request} [request] A change of the schema has none.
   */
  execute(method, run, request) {
    this.operations.push({ label: `IndexedDB ${method}() is done`, run, request, origin: loop.origin() });
    if (request) request.done = false;
    this.goOn();
  }

  /** @type {(source: object, method: string, run: () => unknown) => object} */
  request(source, method, run) {
    const request = new Request(source, this.target);
    this.execute(method, run, request);
    return request.target;
  }

  deactivate() {
    if (this.state === 'active') this.state = 'inactive';
    this.goOn();
  }

  /** Queues the next operation's task, or else commits if nothing more can be asked. */
  goOn() {
    if (this.state === 'inactive' && this.next === this.operations.length) this.state = 'committing';
    if (this.task !== undefined || !this.claim.started || this.state === 'finished') return;
    const operation = this.operations[this.next];
    if (operation) {
      // Requests that were made together travel together.
      const wait = this.next === this.unsent ? 'request' : undefined;
      if (wait) this.unsent = Infinity;
      this.task = answer({ label: operation.label, wait, origin: operation.origin }, () =>
        this.run(operation),
      );
    } else if (this.state === 'committing') {
      const wait = this.claim.writes ? 'commit' : 'request';
      this.task = answer({ label: 'the transaction has committed', wait, origin: this.origin }, () =>
        this.end(true),
      );
    }
  }

  /** @param {Operation} operation */
  run({ run, request }) {
    if (this.unsent === Infinity) this.unsent = this.operations.length;
    try {
      const result = run();
      request?.settle(result);
    } catch (/** @type {any} */ error) {
      if (!request || this.state === 'committing') return this.abort(error);
      request.settle(undefined, error);
    }
    delete this.operations[this.next++];
    if (request) this.announce(request);
    if (this.state === 'finished') return;
    this.task = undefined;
    this.deactivate();
  }

  /**
   * https://w3c.github.io/IndexedDB/#fire-a-success-event, and its twin for errors.
   * @param {Request} request
   * @param {InstanceType<typeof Event>} [event]
   */
  announce(request, event) {
    if (this.state === 'inactive') this.state = 'active';
    const { error } = request;
    const { isPrevented, listenerThrew } = request.announce(event);
    if (this.state !== 'active') return;
    if (listenerThrew) this.abort(domException('AbortError', 'Uncaught exception in event handler.'));
    else if (error && !isPrevented) this.abort(error);
  }

  /** @param {Error | null} error https://w3c.github.io/IndexedDB/#abort-a-transaction */
  abort(error) {
    if (this.task !== undefined) loop.cancelTask(this.task);
    for (const undo of this.undo.reverse()) undo();
    this.state = 'finished';
    this.error = error;
    for (const { request, origin } of this.operations.slice(this.next)) {
      if (!request) continue;
      answer({ label: 'an IndexedDB request is aborted', origin }, () => {
        request.settle(undefined, aborted());
        request.announce();
      });
    }
    answer({ label: 'the transaction has aborted', wait: 'request' }, () => this.end(false));
  }

  /** @param {boolean} committed */
  end(committed) {
    const { database } = this;
    this.state = 'finished';
    this.undo = [];
    this.finish(committed, () =>
      fire(this.target, committed ? 'complete' : new Event('abort', { bubbles: true })),
    );
    database.claims.splice(database.claims.indexOf(this.claim), 1);
    startTransactions(database);
  }
}

module.exports = { Transaction };
