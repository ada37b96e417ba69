// Faker has a generator of its own, which it seeds from `Math.random` as it loads:
// https://fakerjs.dev/guide/usage#reproducible-results

const { callSites, wrap } = require('./points.cjs');
const { currentStream, noteDraw, seeded } = require('./seeds.cjs');

const PACKAGE = /[\\/]@faker-js[\\/]faker[\\/]/;
/** What Faker's other functions draw through. The last is for versions before 8. */
const SOURCES = [
  ['number', 'int'],
  ['number', 'float'],
  ['datatype', 'number'],
];

/** @type {Set<any>} The instances that have been made since the last test began. */
const fresh = new Set();
/** @type {WeakSet<object>} Those that the project has given a seed. They get no other. */
const fixed = new WeakSet();

/**
 * Call it from `Math.random`. Each runner has its own registry of modules, so an instance is caught as it is made: just
 * after that draw, it binds the methods of its modules.
 * @param {any} global @param {Function} wrapper
 */
function catchFaker(global, wrapper) {
  if (!callSites(wrapper).some((it) => it.isConstructor() && PACKAGE.test(it.getFileName() ?? ''))) return;
  const { prototype } = global.Function;
  const { bind } = prototype;
  wrap(prototype, 'bind', (real, self, args) => {
    const faker = args[0]?.faker;
    if (faker) prototype.bind = bind;
    if (typeof faker?.seed === 'function' && !fresh.has(faker)) {
      fresh.add(faker);
      wrap(faker, 'seed', (seed, _, values) => {
        if (values[0] === undefined) fixed.delete(faker);
        else fixed.add(faker);
        return seed.apply(faker, values);
      });
    }
    return Reflect.apply(real, self, args);
  });
}

/** @param {any} faker */
function watchDraws(faker) {
  const { seed } = Object.getPrototypeOf(faker);
  /** @type {object | undefined} */
  let followed;
  for (const [module, name] of SOURCES) {
    wrap(faker[module], name, function draw(real, self, args) {
      if (fixed.has(faker)) return Reflect.apply(real, self, args);
      noteDraw(draw);
      const stream = currentStream();
      if (stream && stream !== followed) seed.call(faker, Math.floor((seeded() ?? 0) * 2 ** 32));
      followed = stream;
      return Reflect.apply(real, self, args);
    });
  }
}

/** Call it as a test begins, when the instances are whole. */
function watchFakers() {
  fresh.forEach(watchDraws);
  fresh.clear();
}

module.exports = { catchFaker, watchFakers };
