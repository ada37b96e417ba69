// The two ends of a channel. An end outlives its `MessagePort` when that is transferred, and is inert data, since
// the other end may be in another agent.

const loop = require('native:loop');
const { messages: traits } = require('../hosts/profile.js');

/**
 * @typedef {import('./message.js').Message} Message
 * @typedef {object} Owner
 * @property {number} agent
 * @property {string} label
 * @property {() => void} receive The steps of a task, in the owner's agent.
 * @property {() => void} [closed] Likewise.
 * @typedef {object} End
 * @property {Owner} [owner] Absent on the way to another.
 * @property {End} [other]
 * @property {{ message: Message, origin: loop.Origin, sentAt?: number }[]} inbox
 * @property {boolean} started
 * @property {boolean} receiving
 * @property {number} tasks Queued or running.
 * @property {number} lane
 */

/** @returns {End} */
const createEnd = () => ({ inbox: [], started: false, receiving: false, tasks: 0, lane: loop.newLane() });

function entangle() {
  const [one, two] = [createEnd(), createEnd()];
  one.other = two;
  two.other = one;
  return [one, two];
}

/** @type {(end: End, label: string, deliver: (message: Message) => void, closed?: () => void) => void} */
function attach(end, label, deliver, closed) {
  const receive = () => {
    if (end.owner !== owner) return;
    if (end.inbox.length) {
      end.receiving = true;
      deliver(end.inbox[0].message);
      end.receiving = false;
      end.inbox.shift();
    }
    if (end.owner === owner) end.tasks--;
    queueTasks(end, traits.queuedAfterOne);
  };
  /** @type {Owner} */
  const owner = { agent: loop.agent, label, receive, closed };
  end.owner = owner;
}

/** @param {End} end */
const detach = (end) => Object.assign(end, { owner: undefined, started: false, tasks: 0 });

/** @type {(end: End, most: number) => void} */
function queueTasks(end, most) {
  const { owner, inbox, lane } = end;
  while (owner && end.started && end.tasks < Math.min(most, inbox.length)) {
    const { origin, sentAt } = inbox[end.tasks++];
    // A sender that has been busy is ahead of the receiver.
    const delay = sentAt === undefined ? 0 : Math.max(0, sentAt + traits.betweenAgents - loop.now());
    loop.queueTask(
      { source: 'message', label: owner.label, agent: owner.agent, lane, origin, delay },
      owner.receive,
    );
  }
}

/** @param {End} end */
function start(end) {
  end.started = true;
  queueTasks(end, traits.queuedAtFirst);
}

/** @type {(from: End | undefined, message: Message) => void} */
function send(from, message) {
  const end = from?.other;
  if (!end) return;
  end.inbox.push({
    message,
    origin: loop.origin(),
    sentAt: end.owner?.agent === loop.agent ? undefined : loop.now(),
  });
  // A browser's port that is busy with one message looks for more only when it is done.
  queueTasks(end, traits.queuedAtFirst);
}

/** @param {End} end */
function close(end) {
  const { other } = end;
  const drains =
    traits.drainsOnClose === 'while-receiving' ? end.receiving : traits.drainsOnClose === 'always';
  if (!drains) end.inbox = [];
  if (!other) return;
  end.other = other.other = undefined;
  for (const { owner } of [end, other]) {
    if (!owner?.closed) continue;
    const delay = owner.agent === loop.agent ? 0 : traits.betweenAgents;
    loop.queueTask({ source: 'close', label: 'port close', agent: owner.agent, delay }, owner.closed);
  }
}

module.exports = { attach, close, detach, entangle, send, start };
