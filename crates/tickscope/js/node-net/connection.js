// TCP in memory: the part that a kernel plays. All is inert data, since the two ends may be two agents'.
//
// Bytes reach the other end in its next poll phase, all that were written by then as one chunk, as on loopback.
// A search may make them later, or let the earlier writes arrive on their own.

const loop = require('native:loop');
const { decode } = require('../node/encodings.js');
const { joinBytes } = require('../web/bytes.js');

/** How late a connection or a chunk may be in a search, in milliseconds. */
const LONGEST_TRIP = 10;
/** What the two kernels hold of one direction. A write that exceeds it waits for the reader. */
const CAPACITY = 2.5 * 2 ** 20;
/** libuv reads this much at a time, and this many times in one poll phase. */
const [CHUNK, CHUNKS_A_TURN] = [65536, 32];
/** The bytes of one Ethernet frame, after which a longer write may be split. */
const SEGMENT = 1460;
/** At how many places the search may split what is on its way. */
const MOST_SPLITS = 3;

/**
 * @typedef {object} Owner The functions are steps for its own tasks.
 * @property {number} agent
 * @property {(upTo: number) => void} readable Must call `read`.
 * @property {() => void} writable
 *
 * @typedef {object} End
 * @property {End} peer
 * @property {string} name The other end's, such as `the server on port 80`.
 * @property {Owner} [owner] None until the connection is accepted.
 * @property {Uint8Array[]} inbox
 * @property {number} received How many bytes have been put in the inbox.
 * @property {number} taken How many have been read.
 * @property {'end' | 'reset'} [ending] What follows them.
 * @property {boolean} [hasPeerShutDown]
 * @property {boolean} isReading
 * @property {boolean} isClosed
 * @property {boolean} isBlocked Its last write waits for room.
 * @property {string} [writeError]
 * @property {loop.TaskId} [task] The arrival of all that it has been sent.
 * @property {loop.TaskId[]} splits Those of its beginnings, which come first only in a search.
 */

/** @type {(name: string) => [client: End, server: End]} */
function createPair(name) {
  const [client, server] = [`the server on ${name}`, `a client of ${name}`].map((peer) => ({
    name: peer,
    inbox: [],
    received: 0,
    taken: 0,
    isReading: false,
    isClosed: false,
    isBlocked: false,
    splits: [],
  }));
  return /** @type {any} */ ([
    Object.assign(client, { peer: server }),
    Object.assign(server, { peer: client }),
  ]);
}

/** @type {(agent: number, label: string, steps: () => void, delay?: number) => loop.TaskId} */
const travel = (agent, label, steps, delay = 0) =>
  loop.queueTask(
    { source: 'io', label, agent, delay, minDelay: 0, maxDelay: LONGEST_TRIP, wait: 'socket' },
    steps,
  );

/** @param {End} end */
function describeNext({ inbox: [bytes], ending, name }) {
  if (!bytes) return `${ending} of the connection from ${name}`;
  const line = /^([A-Z]+ \S{1,60}) HTTP\/|^HTTP\/1\.\d (\d+)/.exec(decode(bytes.subarray(0, 80), 'latin1'));
  return `${line ? (line[1] ?? `response ${line[2]}`) : 'data'} from ${name}`;
}

/** @param {End} end */
function announce(end) {
  const { owner } = end;
  if (owner && end.isReading && end.task === undefined && (end.inbox.length > 0 || end.ending))
    end.task = travel(owner.agent, describeNext(end), owner.readable.bind(undefined, Infinity));
}

/** @type {(end: End, upTo: number) => void} */
function offerSplit(end, upTo) {
  if (!end.owner || end.task === undefined || upTo <= end.taken || end.splits.length >= MOST_SPLITS) return;
  const label = `the first ${upTo - end.taken} bytes of ${describeNext(end)}`;
  end.splits.push(travel(end.owner.agent, label, end.owner.readable.bind(undefined, upTo), LONGEST_TRIP));
}

/** @param {End} end */
function cancelArrivals(end) {
  for (const task of [end.task, ...end.splits.splice(0)]) if (task !== undefined) loop.cancelTask(task);
  end.task = undefined;
}

/** @type {(end: End, isReading: boolean) => void} */
function setReading(end, isReading) {
  end.isReading = isReading;
  if (isReading) announce(end);
  else cancelArrivals(end);
}

/** @type {(end: End, bytes: Uint8Array) => string | undefined} Gives the code of a failure. Sets `isBlocked`. */
function write(end, bytes) {
  const { peer, writeError } = end;
  if (writeError || peer.isClosed) {
    // A closed peer answers with a reset, so only the next write fails, or one that has to wait.
    end.writeError = 'EPIPE';
    return writeError ?? (bytes.length > CAPACITY ? 'EPIPE' : undefined);
  }
  if (bytes.length === 0) return undefined;
  offerSplit(peer, peer.received);
  peer.inbox.push(bytes);
  peer.received += bytes.length;
  announce(peer);
  if (bytes.length > SEGMENT) offerSplit(peer, peer.received - bytes.length + SEGMENT);
  end.isBlocked = peer.received - peer.taken > CAPACITY;
  return undefined;
}

/** @param {End} end */
function unblock(end) {
  if (!end.isBlocked || !end.owner) return;
  end.isBlocked = false;
  travel(end.owner.agent, `room to write to ${end.name}`, end.owner.writable);
}

/** @type {(end: End, size: number) => ArrayBuffer} */
function take(end, size) {
  let [count, length] = [0, 0];
  while (length < size) length += end.inbox[count++].length;
  const pieces = end.inbox.splice(0, count);
  if (length > size) {
    const last = pieces[count - 1];
    end.inbox.unshift(last.subarray(size - length));
    pieces[count - 1] = last.subarray(0, size - length);
  }
  end.taken += size;
  return joinBytes(pieces);
}

/**
 * Hands over what has arrived, up to that many bytes of the whole connection. The ending takes a turn of its own.
 * @type {(end: End, upTo: number, deliver: (what: ArrayBuffer | 'end' | 'reset') => void) => void}
 */
function read(end, upTo, deliver) {
  if (upTo === Infinity) cancelArrivals(end);
  const limit = Math.min(upTo, end.received);
  if (upTo === Infinity && end.inbox.length === 0 && end.ending) {
    const { ending } = end;
    end.ending = undefined;
    return deliver(ending);
  }
  for (let count = 0; count < CHUNKS_A_TURN && end.isReading && end.taken < limit; count++)
    deliver(take(end, Math.min(limit - end.taken, CHUNK)));
  if (end.received - end.taken <= CAPACITY) unblock(end.peer);
  announce(end);
}

/** Says that no more bytes will come. @param {End} end */
function shutDown(end) {
  if (end.peer.hasPeerShutDown) return;
  end.peer.hasPeerShutDown = true;
  end.peer.ending = 'end';
  announce(end.peer);
}

/** @type {(end: End, resets?: boolean) => void} Closing with bytes unread resets the connection, too. */
function close(end, resets = end.inbox.length > 0) {
  const { peer } = end;
  end.isClosed = true;
  end.inbox = [];
  setReading(end, false);
  if (!resets) return shutDown(end);
  peer.writeError = 'ECONNRESET';
  if (!peer.hasPeerShutDown) peer.ending = 'reset';
  peer.hasPeerShutDown = true;
  announce(peer);
  unblock(peer);
}

module.exports = { close, createPair, read, setReading, shutDown, travel, write };
