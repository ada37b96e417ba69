// Holds one piece of work back until another of its group has overtaken it, or its time is up.

const [later, cancel, nextTurn] = [setTimeout, clearTimeout, setImmediate];

/** @type {Map<string, { released: Promise<void>, release: () => void }>} */
const held = new Map();

/** @param {string} group @param {number} ms @returns {Promise<void>} */
function hold(group, ms) {
  /** @type {() => void} */
  let resolve;
  /** @type {Promise<void>} */
  const released = new Promise((done) => (resolve = done));
  const release = () => {
    cancel(timer);
    if (held.get(group)?.released === released) held.delete(group);
    resolve();
  };
  const timer = later(release, ms);
  held.set(group, { released, release });
  return released;
}

/** What follows from the overtaking work runs first. @param {string} group */
function overtake(group) {
  const waiting = held.get(group);
  if (waiting) nextTurn(waiting.release);
}

/** @param {number} ms @returns {Promise<void>} */
const sleep = (ms) => new Promise((done) => (ms > 0 ? later(done, ms) : nextTurn(done)));

module.exports = { held, hold, overtake, sleep };
