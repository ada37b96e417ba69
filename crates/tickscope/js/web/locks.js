// https://w3c.github.io/web-locks/
// UNSUPPORTED: `steal` and `query`.

const loop = require('native:loop');
const { domException, toDictionary } = require('./idl.js');

/** @typedef {{ mode: string, grant(): void, granted?: boolean }} Request */

/** Locks are kept in the browser's own process, and its answer takes this many milliseconds. */
const ANSWER_TIME = 0.5;
/** Answers come in the order they were given. */
const LOCKS_LANE = 1;

/** @type {Map<string, Request[]>} For each name, those who hold it, then those who wait. */
const queues = new Map();

/** @type {(ahead: Request[], mode: string) => boolean} */
const isGrantable = (ahead, mode) => ahead.every((other) => mode === 'shared' && other.mode === 'shared');

/** @param {Request[]} queue */
function grantAll(queue) {
  queue.forEach((request, index) => {
    if (request.granted || !isGrantable(queue.slice(0, index), request.mode)) return;
    request.granted = true;
    request.grant();
  });
}

const locks = {
  /** @type {(name: string, ...rest: any[]) => Promise<unknown>} */
  request: (name, ...rest) =>
    new Promise((resolve, reject) => {
      const callback = rest.pop();
      if (typeof callback !== 'function') throw new TypeError('The callback must be a function.');
      const { ifAvailable, mode = 'exclusive', signal, steal } = toDictionary(rest[0]);
      if (steal) throw domException('NotSupportedError', "tickscope doesn't supply stealing a lock");
      signal?.throwIfAborted();
      name = `${name}`;
      const queue = queues.get(name) ?? [];
      queues.set(name, queue);
      const origin = loop.origin();

      const release = () => {
        if (queue.includes(request)) queue.splice(queue.indexOf(request), 1);
        grantAll(queue);
      };
      /** @param {object | null} lock */
      const answer = (lock) =>
        loop.queueTask(
          { source: 'dom-manipulation', label: 'lock granted', delay: ANSWER_TIME, lane: LOCKS_LANE, origin },
          () => {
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
          },
        );
      const ignoreAbort =
        signal &&
        require('./abort.js').whenAborted(signal, (reason) => {
          release();
          reject(reason);
        });
      /** @type {Request} */
      const request = { mode, grant: () => answer({ name, mode }) };
      if (ifAvailable && !isGrantable(queue, mode)) answer(null);
      else queue.push(request);
      grantAll(queue);
    }),
};

module.exports = { locks };
