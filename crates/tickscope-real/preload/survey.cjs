// Repeats a quick test, with its hooks, to find a seed which fails it.

const { now, reach, running } = require('./points.cjs');

/** So a failure that is found is seldom rarer than one in this many. */
const MOST_SEEDS = 1000;

/**
 * What a runner lends of a test.
 * @typedef {object} Parts
 * @property {(apply: (real: any, self: any, args: any[]) => unknown) => void} wrapBody Puts `apply` around its function.
 * @property {() => Hooks[]} hooks Those of each suite around it, from the outermost.
 * @typedef {{ beforeEach: (() => unknown)[], afterEach: (() => unknown)[] }} Hooks
 */

let isInHooks = false;

/** A hook of the probe's own is repeated too, and must then do nothing. */
const isRepeating = () => isInHooks;

/** A hook that may take a `done` callback after `args`. @param {Function} hook @param {unknown} self @param {unknown[]} args */
const bound =
  (hook, self, ...args) =>
  () =>
    hook.length > args.length
      ? new Promise((done) => hook.call(self, ...args, done))
      : hook.apply(self, args);

/** @param {Hooks[]} suites @param {() => void} between */
async function renew(suites, between) {
  const hooks = [
    ...suites.flatMap((it) => it.afterEach).reverse(),
    between,
    ...suites.flatMap((it) => it.beforeEach),
  ];
  isInHooks = true;
  try {
    for (const hook of hooks) await hook();
  } finally {
    isInHooks = false;
  }
}

/**
 * Notes a seed that fails where the next passes. A test that can't be repeated has none. The runner has run the hooks
 * for the first seed.
 * @param {Hooks[]} suites @param {(seed: number) => void} seedHooks @param {(seed: number) => unknown} run @param {number} ms
 */
async function survey(suites, seedHooks, run, ms) {
  const [test, end] = [running(), now() + ms];
  const attempt = async (/** @type {number} */ seed) => {
    if (seed > 1) await renew(suites, () => seedHooks(seed));
    await run(seed);
  };
  let hasFailed = false;
  for (let seed = 1; seed <= MOST_SEEDS && now() < end && running() === test; seed++) {
    if (
      await attempt(seed).then(
        () => false,
        () => true,
      )
    )
      hasFailed = true;
    else if (hasFailed) return void reach('survey', undefined, { seed: seed - 1 });
  }
}

module.exports = { bound, isRepeating, survey };
