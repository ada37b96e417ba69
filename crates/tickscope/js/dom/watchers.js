// Who is told of changes to the tree.

/** @import { Watcher } from './types.js' */

/** @type {Record<string, (...args: any[]) => unknown>} For each kind of change, one function that tells all who care. */
const tell = Object.create(null);

const watchers = {
  /** @param {Watcher} watcher */
  push(watcher) {
    for (const [kind, last] of Object.entries(watcher)) {
      const first = tell[kind];
      // A chain of calls is several times as quick in Boa as a loop.
      tell[kind] = first ? (a, b, c, d) => (first(a, b, c, d), last(a, b, c, d)) : last;
    }
  },
};

module.exports = { watchers, tell: /** @type {Watcher} */ (tell) };
