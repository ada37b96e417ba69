// The databases, which a browser keeps in a process of its own, and the time that its answers take.

const loop = require('native:loop');
const { indexedDb: waits } = require('../hosts/profile.js');

/**
 * @typedef {import('./storage.js').Store} Store
 * @typedef {{ agent: number, wake(): void }} Waiter `wake` may be called only in a task of its agent.
 * @typedef {Waiter & { scope: Store[] | null, writes: boolean, started: boolean }} Claim A null scope is every store.
 * @typedef {{ agent: number, closePending: boolean, askToClose(oldVersion: number, newVersion: number | null): void }} Link
 * @typedef {object} Database
 * @property {string} name
 * @property {number} version 0 while there is no such database.
 * @property {number} committedVersion
 * @property {Store[]} stores
 * @property {Link[]} connections
 * @property {Claim[]} claims One for each transaction that has not finished, the oldest first.
 * @property {Waiter[]} queue The requests to open or delete it.
 * @property {Waiter} [blocked] The request that waits for the connections to close.
 */

/** @type {Map<string, Database>} */
const databases = loop.shared('IndexedDB', new Map());

/** @type {(name: string) => Database} */
function databaseNamed(name) {
  const database = databases.get(name) ?? {
    name,
    version: 0,
    committedVersion: 0,
    stores: [],
    connections: [],
    claims: [],
    queue: [],
  };
  databases.set(name, database);
  return database;
}

/**
 * Queues a task for an answer. One that takes a `wait` may come sooner or later than usual.
 * @param {{ label: string, wait?: keyof NonNullable<typeof waits>, agent?: number, origin?: loop.Origin }} answer
 * @param {() => void} steps
 */
function answer({ wait, ...options }, steps) {
  const [delay, maxDelay] = (wait && waits?.[wait]) ?? [];
  return loop.queueTask({ source: 'database', delay, minDelay: 0, maxDelay, ...options }, steps);
}

/** @type {(waiter: Waiter | undefined, label: string) => void} */
function wake(waiter, label) {
  if (waiter?.agent === loop.agent) waiter.wake();
  else if (waiter) answer({ label, agent: waiter.agent }, waiter.wake);
}

/** @type {(a: Claim, b: Claim) => boolean} */
const conflict = (a, b) =>
  (a.writes || b.writes) && (!a.scope || !b.scope || a.scope.some((store) => b.scope?.includes(store)));

/** @param {Database} database https://w3c.github.io/IndexedDB/#transaction-scheduling */
function startTransactions({ claims }) {
  claims.forEach((claim, at) => {
    if (claim.started || claims.some((earlier, index) => index < at && conflict(earlier, claim))) return;
    claim.started = true;
    wake(claim, 'a transaction may start');
  });
}

/** @type {(database: Database, link: Link) => void} */
function disconnect(database, link) {
  database.connections = database.connections.filter((other) => other !== link);
  wake(database.blocked, 'a connection has closed');
}

module.exports = { answer, databaseNamed, databases, disconnect, startTransactions, wake };
