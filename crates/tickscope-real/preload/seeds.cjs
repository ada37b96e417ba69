// Random numbers from a seed, and a survey that repeats a quick test to find a seed which fails it.

const crypto = require('node:crypto');
const { callerOf, digest, now, planned, reach, running, wrap } = require('./points.cjs');

/** So a failure that is found is seldom rarer than one in this many. */
const MOST_SEEDS = 1000;

/** @type {{ test: object | undefined, state: number } | undefined} */
let stream;
/** @type {object | undefined} A test that can be given a seed, until its first draw. */
let undrawn;

/** A Weyl sequence through MurmurHash3's finaliser. Tokens hold seeds, so it must never change. */
function seeded() {
  if (!stream || stream.test !== running()) return undefined;
  let bits = (stream.state = (stream.state + 0x9e3779b9) | 0);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** @param {Function} wrapper */
function noteDraw(wrapper) {
  const caller = undrawn && undrawn === running() && callerOf(wrapper);
  if (!caller) return;
  undrawn = undefined;
  reach('seed', { ...caller, place: 'random' });
}

/** @param {number} count */
const below = (count) => Math.floor((seeded() ?? 0) * count);

/** @param {any} view */
function fill(view) {
  const bytes = new Uint8Array(view.buffer ?? view, view.byteOffset, view.byteLength);
  for (let index = 0; index < bytes.length; index++) bytes[index] = below(256);
  return view;
}

/** @param {string} letter */
const digitFor = (letter) => (letter === 'x' ? below(16) : 8 + below(4)).toString(16);
const uuid = () => 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digitFor);

/** The real function checks the arguments, and gives the result its shape. A call with a callback gives none. */
function watchCrypto() {
  const web = Object.getPrototypeOf(crypto.webcrypto);
  /** @type {[owner: object, name: string, redraw: (result: any, args: any[]) => unknown][]} */
  const sources = [
    [crypto, 'randomBytes', fill],
    [crypto, 'randomFillSync', (view, args) => (args.length === 1 ? fill(view) : view)],
    [crypto, 'randomInt', (_, [low, high]) => (high === undefined ? below(low) : low + below(high - low))],
    [crypto, 'randomUUID', uuid],
    [web, 'getRandomValues', fill],
    [web, 'randomUUID', uuid],
  ];
  for (const [owner, name, redraw] of sources) {
    wrap(owner, name, function draw(real, self, args) {
      const result = Reflect.apply(real, self, args);
      if (result === undefined) return result;
      noteDraw(draw);
      return stream && stream.test === running() ? redraw(result, args) : result;
    });
  }
}

/**
 * Notes a seed that fails where the next passes. A test that can't be repeated has none.
 * @param {(seed: number) => unknown} run @param {number} ms
 */
async function survey(run, ms) {
  const [test, end] = [running(), now() + ms];
  const passes = (/** @type {number} */ seed) =>
    (async () => run(seed))().then(
      () => true,
      () => false,
    );
  let hasFailed = false;
  for (let seed = 1; seed <= MOST_SEEDS && now() < end && running() === test; seed++) {
    if (!(await passes(seed))) hasFailed = true;
    else if (hasFailed) return void reach('survey', undefined, { seed: seed - 1 });
  }
}

/** @param {string} name @param {import('./probe.cjs').WrapBody} wrapBody */
function beginTest(name, wrapBody) {
  const test = (undrawn = running());
  const [seed, surveyMs] = [planned('seed:random:0'), planned('survey:0')];
  if (seed === undefined && surveyMs === undefined) return;
  wrapBody((real, self, args) => {
    const run = (/** @type {number} */ chosen) => {
      stream = { test, state: digest(`${name}@${chosen}`) };
      return Reflect.apply(real, self, args);
    };
    if (seed !== undefined) return run(seed);
    const hasCallback = args.some((it) => typeof it === 'function');
    return hasCallback ? Reflect.apply(real, self, args) : survey(run, surveyMs ?? 0);
  });
}

module.exports = { beginTest, noteDraw, seeded, watchCrypto };
