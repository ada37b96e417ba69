// Opening and deleting a database: https://w3c.github.io/IndexedDB/#opening

const loop = require('native:loop');
const { fire } = require('../web/event-target.js');
const { domException } = require('../web/idl.js');
const { answer, databaseNamed, wake } = require('./backend.js');
const { Connection } = require('./connection.js');
const { IDBVersionChangeEvent, Request } = require('./request.js');
const { deleteRange } = require('./storage.js');

/** A request in a database's connection queue. */
class Opening {
  request = new Request(null, null);
  origin = loop.origin();

  /**
   * @param {string} method
   * @param {string} name
   * @param {(opening: Opening) => void} begin
   */
  constructor(method, name, begin) {
    this.label = `indexedDB.${method}(${JSON.stringify(name)})`;
    this.database = databaseNamed(name);
    const wait = this.database.version ? 'request' : 'create';
    const waiter = { agent: loop.agent, wake: () => this.later('is answered', () => begin(this), wait) };
    if (this.database.queue.push(waiter) === 1) waiter.wake();
  }

  /** @type {(what: string, steps: () => void, wait?: 'create' | 'request') => void} */
  later(what, steps, wait) {
    answer({ label: `${this.label} ${what}`, wait, origin: this.origin }, steps);
  }

  /** @type {(result: unknown, error?: Error, event?: InstanceType<typeof IDBVersionChangeEvent>) => void} */
  finish(result, error, event) {
    this.request.settle(result, error);
    this.database.queue.shift();
    wake(this.database.queue[0], 'the database is free');
    this.request.announce(event);
  }

  /**
   * Asks the other connections to close, and goes on once they have.
   * @type {(newVersion: number | null, steps: () => void) => void}
   */
  whenAlone(newVersion, steps) {
    const { database } = this;
    const oldVersion = database.version;
    if (!database.connections.length) return steps();
    const goOn = () => {
      if (database.connections.length) return;
      database.blocked = undefined;
      this.later('goes on', steps, 'request');
    };
    const waiter = { agent: loop.agent, wake: goOn };
    const check = {
      agent: loop.agent,
      wake: () =>
        this.later('waits for other connections', () => {
          if (database.connections.some((link) => !link.closePending)) {
            fire(this.request.target, new IDBVersionChangeEvent('blocked', { oldVersion, newVersion }));
          }
          database.blocked = waiter;
          goOn();
        }),
    };
    let unasked = database.connections.length;
    for (const link of database.connections) {
      const ask = link.askToClose.bind(link, oldVersion, newVersion);
      answer({ label: 'versionchange event', agent: link.agent, origin: this.origin }, ask);
      answer(
        { label: 'versionchange event is done', agent: link.agent },
        () => --unasked || wake(check, 'all were asked'),
      );
    }
  }
}

/** @type {(name: string, version: number | undefined) => object} */
function open(name, version) {
  return new Opening('open', name, (opening) => {
    const { database } = opening;
    const wanted = version ?? (database.version || 1);
    if (wanted > database.version) return opening.whenAlone(wanted, () => upgrade(opening, wanted));
    if (wanted === database.version) return opening.finish(new Connection(database).target);
    const message = `The requested version (${wanted}) is less than the existing version (${database.version}).`;
    opening.finish(undefined, domException('VersionError', message));
  }).request.target;
}

/** @type {(opening: Opening, version: number) => void} https://w3c.github.io/IndexedDB/#upgrade-a-database */
function upgrade(opening, version) {
  const { database, request } = opening;
  const connection = new Connection(database);
  const event = new IDBVersionChangeEvent('upgradeneeded', {
    oldVersion: database.version,
    newVersion: version,
  });
  const transaction = connection.begin('versionchange', null, 'default', (committed, announce) => {
    connection.upgrade = undefined;
    database.committedVersion = database.version;
    for (const store of database.stores) for (const table of [store, ...store.indexes]) table.isNew = false;
    announce();
    request.transaction = null;
    if (!committed) request.result = undefined;
    opening.later('is done', () => {
      if (committed && !connection.closePending) return opening.finish(connection.target);
      connection.close();
      opening.finish(
        undefined,
        domException('AbortError', 'The upgrade was aborted, or its connection closed.'),
      );
    });
  });
  connection.upgrade = transaction;
  connection.alter(transaction, { version });
  request.transaction = transaction.target;
  request.settle(connection.target);
  transaction.announce(request, event);
  transaction.deactivate();
}

/** @type {(name: string) => object} https://w3c.github.io/IndexedDB/#delete-a-database */
function deleteDatabase(name) {
  return new Opening('deleteDatabase', name, (opening) =>
    opening.whenAlone(null, () => {
      const { database } = opening;
      const event = new IDBVersionChangeEvent('success', { oldVersion: database.version });
      for (const store of database.stores) deleteRange([], store, {});
      Object.assign(database, { version: 0, committedVersion: 0, stores: [] });
      opening.finish(undefined, undefined, event);
    }),
  ).request.target;
}

module.exports = { open, deleteDatabase };
