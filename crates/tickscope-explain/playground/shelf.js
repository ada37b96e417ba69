// The programs that the reader has typed. Each is in this browser's storage, and under `play` on the disk too.

import { PARTS, draftOf } from './draft.js';

/**
 * @import { Draft } from './draft.js'
 * @import { Engine } from './protocol.js'
 * @typedef {{ key: string, draft: Draft, saved: number }} Program
 */

/** A program's key starts with `draft`, and in the browser's storage this comes before it. */
const PREFIX = 'tickscope ';

export const newKey = () => `draft${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;

/** @returns {[key: string, json: string][]} */
function inBrowser() {
  try {
    const own = Object.entries(localStorage).filter(([key]) => key.startsWith(`${PREFIX}draft`));
    return own.map(([key, json]) => [key.slice(PREFIX.length), json]);
  } catch {
    // A private window or an embedding page may forbid storage.
    return [];
  }
}

/** @param {Engine['disk']} disk */
export async function openShelf(disk) {
  /** @type {Map<string, Program>} */
  const programs = new Map();
  /** @type {Promise<unknown>} */
  let writing = Promise.resolve();

  /** @param {[key: string, json: string][]} stored */
  function takeNewer(stored) {
    for (const [key, json] of stored) {
      try {
        const { saved = 0, ...fields } = JSON.parse(json);
        if (saved > (programs.get(key)?.saved ?? -1))
          programs.set(key, { key, draft: draftOf(fields), saved });
      } catch {
        // It is not ours, and is left as it is.
      }
    }
  }

  takeNewer(Object.entries((await disk?.read()) ?? {}));
  return {
    /** The latest first. One that has been emptied is gone. */
    list() {
      takeNewer(inBrowser());
      const all = [...programs.values()].filter(({ draft }) => PARTS.some((part) => draft[part].trim()));
      return all.sort((a, b) => b.saved - a.saved);
    },

    /**
     * Saves `draft` in place of `before`. If another tab has changed that, both are kept.
     * @param {string} key
     * @param {Draft} before
     * @param {Draft} draft
     * @returns {string | undefined} Its key, unless the browser won't store it.
     */
    save(key, before, draft) {
      takeNewer(inBrowser());
      const stored = programs.get(key);
      if (stored && PARTS.some((part) => stored.draft[part] !== before[part])) key = newKey();
      const saved = Math.max(Date.now(), (stored?.saved ?? 0) + 1);
      const json = JSON.stringify({ ...draft, saved });
      programs.set(key, { key, draft, saved });
      writing = writing.then(() => programs.get(key)?.saved === saved && disk?.write(key, json));
      try {
        localStorage.setItem(PREFIX + key, json);
        return key;
      } catch {
        return undefined;
      }
    },
  };
}
