// Keeps track of the page's timers and frames. A search holds the timers, and fires each in its turn.

const { now, skip, wrap } = require('./clock.js');
const { realNow } = require('./report.js');

/** Shorter timeouts run by themselves, as part of the event that set them. So do shorter intervals, which animate. */
const [SHORTEST_TIMEOUT, SHORTEST_INTERVAL] = [18, 100];
const NEVER = 2 ** 31 - 1;

const native = {
  setTimeout: setTimeout.bind(globalThis),
  setInterval: setInterval.bind(globalThis),
  clearTimeout: clearTimeout.bind(globalThis),
  requestAnimationFrame: globalThis.requestAnimationFrame?.bind(globalThis),
};

/** @typedef {{ run: () => void, delay: number, due: number, repeats: boolean, round: number, stack: string }} Timer */
/** @type {Map<number, Timer>} */
const timers = new Map();
/** @type {[Set<number>, Set<number>]} The ids of the short timeouts and of the frame callbacks that are pending. */
const [shortTimeouts, frames] = [new Set(), new Set()];
const page = `${performance.timeOrigin}`;
let isHolding = false;
let keepsStacks = false;

/** @type {(run: () => void, delay: number) => number} */
function setShortTimeout(run, delay) {
  const id = native.setTimeout(() => (shortTimeouts.delete(id), run()), delay);
  shortTimeouts.add(id);
  return id;
}

/** @type {(repeats: boolean, args: any[]) => number} */
function setTimer(repeats, [handler, timeout, ...args]) {
  const set = repeats ? native.setInterval : native.setTimeout;
  const delay = timeout | 0;
  if (typeof handler !== 'function' || (repeats && delay < SHORTEST_INTERVAL))
    return set(handler, delay, ...args);
  const run = () => void Reflect.apply(handler, globalThis, args);
  if (delay < SHORTEST_TIMEOUT) return setShortTimeout(run, delay);
  const id = set(() => (endRound(id), run()), isHolding ? NEVER : delay);
  const stack = keepsStacks ? `${new Error().stack}` : '';
  timers.set(id, { run, delay, due: now() + delay, repeats, round: 0, stack });
  return id;
}

/** @param {number} id */
function endRound(id) {
  const timer = timers.get(id);
  if (timer?.repeats) Object.assign(timer, { round: timer.round + 1, due: now() + timer.delay });
  else clearTimer(id);
}

/** @param {any} id */
function clearTimer(id) {
  timers.delete(id | 0);
  shortTimeouts.delete(id | 0);
  native.clearTimeout(id);
}

/** @param {{ holdsTimers: boolean, keepsStacks: boolean }} settings */
function watchTimers(settings) {
  [isHolding, keepsStacks] = [settings.holdsTimers, settings.keepsStacks];
  if (keepsStacks) Reflect.set(Error, 'stackTraceLimit', 50);
  const { cancelAnimationFrame: cancelFrame } = globalThis;
  Object.assign(globalThis, {
    setTimeout: wrap(setTimeout, (args) => setTimer(false, args)),
    setInterval: wrap(setInterval, (args) => setTimer(true, args)),
    clearTimeout: wrap(clearTimeout, ([id]) => clearTimer(id)),
    clearInterval: wrap(clearInterval, ([id]) => clearTimer(id)),
    cancelAnimationFrame: wrap(cancelFrame, ([id]) => (frames.delete(id), cancelFrame(id))),
    requestAnimationFrame: wrap(requestAnimationFrame, ([callback]) => {
      if (typeof callback !== 'function') return native.requestAnimationFrame(callback);
      const id = native.requestAnimationFrame((time) => {
        frames.delete(id);
        callback(time + Math.round(now() - realNow()));
      });
      frames.add(id);
      return id;
    }),
  });
}

/** From now on, no timer that is tracked fires by itself. */
function holdTimers() {
  isHolding = true;
  for (const id of timers.keys()) native.clearTimeout(id);
}

/** `Timer` of `src/probe.rs`. Each round of an interval has its own key. */
const pendingTimers = () =>
  [...timers].map(([id, { delay, due, repeats, round, stack }]) => ({
    key: `${page} ${id} ${round}`,
    delayMs: delay,
    remainingMs: Math.max(0, due - now()),
    repeats,
    stack,
  }));

/** @param {string} key The clock first skips to the timer's time. */
function fireTimer(key) {
  const [owner, number] = key.split(' ');
  const timer = owner === page ? timers.get(+number) : undefined;
  if (!timer) return;
  skip(Math.max(0, timer.due - now()));
  endRound(+number);
  setShortTimeout(timer.run, 0);
}

const hasShortWork = () => shortTimeouts.size > 0 || (frames.size > 0 && !document.hidden);

module.exports = { fireTimer, hasShortWork, holdTimers, native, pendingTimers, watchTimers };
