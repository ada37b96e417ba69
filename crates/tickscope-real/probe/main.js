// Sets the probe up, in a document or a worker, and gives the functions that `src/probe.rs` calls.

const { ending } = require('../../tickscope/js/scenario/ending.js');
const { resumeClock, skip, startClock } = require('./clock.js');
const { reportFailures } = require('./console.js');
const { idle, runTimers, watchWork } = require('./idle.js');
const { aim } = require('./input.js');
const { takeKept } = require('./report.js');
const { holdTimeouts } = require('./timeouts.js');
const { fireTimer, watchTimers } = require('./timers.js');

/** @typedef {{ date: number | null, random: number[], holdsTimers: boolean, keepsStacks: boolean }} Settings */

/** @param {Settings | null} settings With none, the page is only watched. */
function start(settings) {
  if (!settings) return;
  startClock(settings.date);
  if (typeof document !== 'object' || window !== top) return;
  const { random } = Math;
  let drawn = 0;
  Math.random = () => settings.random[drawn++] ?? random();
  watchTimers(settings);
  if (settings.holdsTimers) holdTimeouts();
  watchWork();
  addEventListener('pagehide', reportFailures);
}

const cookies = () => document.cookie.split('; ').filter(Boolean).sort();

function storedItems() {
  const items = Object.entries({ localStorage, sessionStorage }).flatMap(([name, storage]) =>
    Object.entries(storage).map(([key, value]) => [`${name}.${key}`, value]),
  );
  return Object.fromEntries(items);
}

/** @param {string} ignored Selectors for what to leave out of `State` of `src/probe.rs`. */
function state(ignored) {
  reportFailures();
  const isRecased = (/** @type {Element} */ element) => getComputedStyle(element).textTransform !== 'none';
  const { body, ...rest } = ending(document, location.href, ignored);
  return {
    records: takeKept(),
    body,
    ending: { ...rest, ...(origin !== 'null' && { storage: storedItems(), cookies: cookies() }) },
    isRecased: [...document.querySelectorAll('*')].some(isRecased),
  };
}

module.exports = { aim, fireTimer, idle, resumeClock, runTimers, skip, start, state };
