// Random numbers from a seed.

const crypto = require('node:crypto');
const { callerOf, digest, planned, reach, running, wrap } = require('./points.cjs');
const { survey } = require('./survey.cjs');

/** @type {{ test: object | undefined, state: number } | undefined} */
let stream;
/** @type {object | undefined} A test that can be given a seed, until its first draw. */
let undrawn;

const currentStream = () => (stream?.test === running() ? stream : undefined);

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
      return currentStream() ? redraw(result, args) : result;
    });
  }
}

/** The hooks have a stream of their own, so the test's numbers don't depend on theirs. @param {string} name @param {import('./survey.cjs').Parts} parts */
function beginTest(name, { wrapBody, hooks }) {
  const test = (undrawn = running());
  const [seed, surveyMs] = [planned('seed:random:0'), planned('survey:0')];
  if (seed === undefined && surveyMs === undefined) return;
  const follow = (/** @type {string} */ text) => void (stream = { test, state: digest(text) });
  const seedHooks = (/** @type {number} */ chosen) => follow(`${name}@${chosen}@hooks`);
  seedHooks(seed ?? 1);
  wrapBody((real, self, args) => {
    const run = (/** @type {number} */ chosen) => (
      follow(`${name}@${chosen}`),
      Reflect.apply(real, self, args)
    );
    if (seed !== undefined) return run(seed);
    const hasCallback = args.some((it) => typeof it === 'function');
    return hasCallback ? Reflect.apply(real, self, args) : survey(hooks(), seedHooks, run, surveyMs ?? 0);
  });
}

module.exports = { beginTest, currentStream, noteDraw, seeded, watchCrypto };
