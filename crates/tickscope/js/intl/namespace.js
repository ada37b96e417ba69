// https://tc39.es/ecma402/#intl-object

const { noteLacking } = require('../hosts/lacking.js');
const { engine, withDefault } = require('./locales.js');

/** @type {Record<string, () => unknown>} Boa's are wrong or missing. */
const OWN = {
  DateTimeFormat: () => require('./date-time-format.js').DateTimeFormat,
  NumberFormat: () => require('./number-format.js').NumberFormat,
  RelativeTimeFormat: () => require('./relative-time-format.js').RelativeTimeFormat,
};
const SUPPLIED = /** @type {const} */ (['Collator', 'ListFormat', 'PluralRules', 'Segmenter']);
const ABSENT = ['DisplayNames', 'DurationFormat', 'supportedValuesOf'];

const namespace = {};

/** @type {(name: string, make: () => unknown) => void} */
function defineLazily(name, make) {
  /** @type {unknown} */
  let value;
  Object.defineProperty(namespace, name, {
    get: () => (value ??= make()),
    set(given) {
      value = given;
    },
    configurable: true,
  });
}

/** @param {any} Service */
function withOurDefault(Service) {
  /** @type {(args: unknown[]) => unknown[]} */
  const complete = ([locales, options]) => [withDefault(locales), options];
  const proxy = new Proxy(Service, {
    apply: (target, self, args) => Reflect.apply(target, self, complete(args)),
    construct: (target, args, newTarget) => Reflect.construct(target, complete(args), newTarget),
  });
  Service.prototype.constructor = proxy;
  return proxy;
}

/** Fake timers copy every member of `Intl`, so only a use is reported. @param {string} name */
const standIn = (name) =>
  function () {
    throw new Error(noteLacking(`Intl.${name}`));
  };

for (const [name, make] of Object.entries(OWN)) defineLazily(name, make);
for (const name of SUPPLIED) defineLazily(name, () => withOurDefault(engine[name]));
for (const name of ABSENT) defineLazily(name, () => standIn(name));
defineLazily('Locale', () => engine.Locale);
defineLazily('getCanonicalLocales', () => engine.getCanonicalLocales);
Object.defineProperty(namespace, Symbol.toStringTag, { value: 'Intl', configurable: true });

module.exports = { Intl: namespace };
