// https://w3c.github.io/web-locks/

const loop = require('native:loop');
const { domException, toDictionary } = require('./idl.js');

/**
 * Inert data, which every agent sees.
 * @typedef {object} Request
 * @property {string} name
 * @property {string} mode
 * @property {number} agent
 * @property {loop.Origin} origin
 * @property {() => void} hold The steps of a task, in the request's agent.
 * @property {() => void} lose Likewise, when another steals the lock.
 */

/** Locks are kept in the browser's own process, and its answer takes this many milliseconds: `web/web-locks.mjs`. */
const ANSWER_TIME = /** @type {const} */ ({ delay: 0.5, maxDelay: 20, wait: 'browser' });
/** Answers come in the order they were given. */
const LOCKS_LANE = 1;

/** @typedef {{ held: Request[], pending: Request[] }} Queue */
/** @type {Map<string, Queue>} By name. */
const queues = loop.shared('locks', new Map());

/** @type {(queue: Queue, mode: string) => boolean} Those who hold a lock all have the same mode. */
const isFree = ({ held }, mode) => held.length === 0 || (mode === 'shared' && held[0].mode === 'shared');

/** @type {(to: { agent?: number, origin?: loop.Origin }, label: string, steps: () => void) => unknown} */
const answer = ({ agent, origin }, label, steps) =>
  loop.queueTask(
    { source: 'dom-manipulation', label, ...ANSWER_TIME, lane: LOCKS_LANE, agent, origin },
    steps,
  );

/** @param {() => void} steps Other agents may be behind this one, and must not see a change before its time. */
function inDueTime(steps) {
  if (loop.hasWorkers())
    loop.queueTask({ source: 'dom-manipulation', label: 'the lock manager', lane: LOCKS_LANE }, steps);
  else steps();
}

/** @type {(name: string, change: (queue: Queue) => void) => void} */
function update(name, change) {
  const queue = queues.get(name) ?? { held: [], pending: [] };
  queues.set(name, queue);
  change(queue);
  while (queue.pending.length > 0 && isFree(queue, queue.pending[0].mode)) {
    const request = /** @type {Request} */ (queue.pending.shift());
    queue.held.push(request);
    answer(request, 'lock granted', request.hold);
  }
}

/** @type {(queue: Queue, request: Request) => void} */
function leave({ held, pending }, request) {
  const list = held.includes(request) ? held : pending;
  const index = list.indexOf(request);
  if (index >= 0) list.splice(index, 1);
}

/** @param {number} agent A worker that has ended. */
function releaseAllOf(agent) {
  for (const name of queues.keys())
    update(name, (queue) => {
      queue.held = queue.held.filter((request) => request.agent !== agent);
      queue.pending = queue.pending.filter((request) => request.agent !== agent);
    });
}

/** @type {(name: string, options: Record<string, any>) => void} */
function checkRequest(name, { ifAvailable, mode = 'exclusive', signal, steal }) {
  if (mode !== 'exclusive' && mode !== 'shared') throw new TypeError(`'${mode}' is not a lock's mode.`);
  if (
    name.startsWith('-') ||
    (steal && (ifAvailable || mode === 'shared')) ||
    (signal && (steal || ifAvailable))
  ) {
    throw domException('NotSupportedError', "The name is reserved, or the options don't go together.");
  }
  signal?.throwIfAborted();
}

const locks = {
  /** @type {(name: string, ...rest: any[]) => Promise<unknown>} */
  request: (name, ...rest) =>
    new Promise((resolve, reject) => {
      const callback = rest.pop();
      if (typeof callback !== 'function') throw new TypeError('The callback must be a function.');
      const options = toDictionary(rest[0]);
      const { ifAvailable, mode = 'exclusive', signal, steal } = options;
      name = `${name}`;
      checkRequest(name, options);

      const release = () => inDueTime(() => update(name, (queue) => leave(queue, request)));
      /** @param {object | null} lock */
      const hold = (lock) => {
        if (signal?.aborted) return;
        ignoreAbort?.();
        let held;
        try {
          held = Promise.resolve(loop.invoke(callback, undefined, [lock]));
        } catch (error) {
          held = Promise.reject(error);
        }
        held.then(resolve, reject);
        held.then(release, release);
      };
      const ignoreAbort =
        signal &&
        require('./abort.js').whenAborted(signal, (reason) => {
          release();
          reject(reason);
        });
      const lose = () =>
        reject(domException('AbortError', "Lock broken by another request with the 'steal' option."));
      /** @type {Request} */
      const request = {
        name,
        mode,
        agent: loop.agent,
        origin: loop.origin(),
        hold: () => hold({ name, mode }),
        lose,
      };
      /** @param {Queue} queue */
      const join = (queue) => {
        if (steal) {
          for (const holder of queue.held.splice(0)) answer(holder, 'lock stolen', holder.lose);
          queue.pending.unshift(request);
        } else if (!ifAvailable || (queue.pending.length === 0 && isFree(queue, mode)))
          queue.pending.push(request);
        else answer(request, 'lock granted', () => hold(null));
      };
      inDueTime(() => update(name, join));
    }),

  query: () =>
    new Promise((resolve) =>
      inDueTime(() => {
        /** @param {keyof Queue} part */
        const list = (part) =>
          Array.from(queues.values())
            .flatMap((queue) => queue[part])
            .map(({ name, mode, agent }) => ({ name, mode, clientId: `${agent}` }));
        const snapshot = { held: list('held'), pending: list('pending') };
        answer({}, 'locks.query() is answered', () => resolve(snapshot));
      }),
    ),
};

module.exports = { locks, releaseAllOf };
