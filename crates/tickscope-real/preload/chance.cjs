// Bad luck: a test's first random numbers are all low, or all high.

const { catchFaker } = require('./faker.cjs');
const { callerOf, planned, reach, running, wrap } = require('./points.cjs');
const { noteDraw, seeded } = require('./seeds.cjs');

/** How often a real run draws numbers as extreme as ours. */
const CHANCE = 1 / 1000;
/** As in `planner.rs`. */
const MOST_DRAWS = 3;
/** Stacks are slow to take, so only this many draws outside a test are looked at. */
const MOST_LOADING_DRAWS = 1000;
const GOLDEN_RATIO = 0.618_033_988_749_895;

/** @type {WeakMap<object, number>} */
const drawn = new WeakMap();

/** The plan's amount is how many numbers to choose. @param {any} global */
function watchChance(global) {
  let loadingDraws = 0;
  wrap(global.Math, 'random', function draw(real) {
    if (!running() && loadingDraws++ < MOST_LOADING_DRAWS) catchFaker(global, draw);
    noteDraw(draw);
    const value = seeded();
    if (value !== undefined) return value;
    const [caller, test] = [callerOf(draw), running()];
    if (!caller || !test) return real();
    const index = drawn.get(test) ?? 0;
    drawn.set(test, index + 1);
    const [low, high] = ['low', 'high'].map((end) => {
      reach(end, { ...caller, place: 'random' }, { isIdle: index >= MOST_DRAWS });
      return planned(`${end}:random:0`);
    });
    const count = low ?? high ?? 0;
    if (index >= count) return real();
    // They differ from each other, so random names don't collide more than they would.
    const offset = (((index + 1) * GOLDEN_RATIO) % 1) * CHANCE ** (1 / count);
    return low === undefined ? 1 - offset : offset;
  });
}

module.exports = { watchChance };
