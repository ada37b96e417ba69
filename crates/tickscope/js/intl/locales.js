const { notice } = require('native:loop');

const engine = require('native:intl').intl();

/** @typedef {Record<string, any>} Options */

const DEFAULT = 'en-US';

/** @type {(locales: any) => string[]} Boa would fall back on the machine's locale. */
const withDefault = (locales) => [...engine.getCanonicalLocales(locales), DEFAULT];

/** @type {Map<string, Options | undefined>} */
const parsed = new Map();

/** @type {(locale: string) => Options | undefined} Its entry in `locale-data.js`. */
function dataFor(locale) {
  if (!parsed.has(locale)) {
    const { language, script, region } = new engine.Locale(locale).maximize();
    const name = `${language}-${region}`;
    const json = new engine.Locale(name).maximize().script === script && require('./locale-data.js')[name];
    parsed.set(locale, json ? JSON.parse(json) : undefined);
  }
  return parsed.get(locale);
}

/**
 * The first of `locales` that has the language of the one that Boa chose. Boa drops a region for which its own data
 * is the language's.
 * @type {(locales: any, chosen: string) => string}
 */
const asRequested = (locales, chosen) =>
  withDefault(locales).find((it) => it.split('-')[0] === chosen.split('-')[0]) ?? chosen;

/** @param {string} locale */
const isAmerican = (locale) => /^en(-US)?(-u-|$)/.test(locale);

/** @param {string} what Something that is formatted with less than a browser's data. */
function approximate(what) {
  notice(`tickscope's Intl lacks ${what}, so the text may differ from a browser's`);
}

/**
 * @param {string} what
 * @returns {never}
 */
function unsupported(what) {
  throw new TypeError(`tickscope doesn't supply ${what}`);
}

/**
 * Makes a class a service of `Intl`.
 * @template {new (locales: any, options: any) => object} Class
 * @param {Class} Service
 * @param {{ supportedLocalesOf: Function }} like Boa's service that knows the same locales.
 * @returns {Class} It can be called without `new` too, as the older services can.
 */
function defineService(Service, like) {
  const hidden = { writable: true, configurable: true };
  /** @param {any} locales @param {any} options */
  function construct(locales = undefined, options = undefined) {
    return Reflect.construct(Service, [locales, options], new.target ?? Service);
  }
  Object.defineProperties(construct, {
    name: { value: Service.name },
    prototype: { value: Service.prototype, writable: false },
    supportedLocalesOf: { value: like.supportedLocalesOf, ...hidden },
  });
  Object.defineProperties(Service.prototype, {
    constructor: { value: construct, ...hidden },
    [Symbol.toStringTag]: { value: `Intl.${Service.name}`, configurable: true },
  });
  return /** @type {any} */ (construct);
}

/** @type {(parts: { value: string }[]) => string} */
const joinParts = (parts) => parts.map((part) => part.value).join('');

/**
 * Fills a pattern such as `{month}/{day}`.
 * @param {string} pattern
 * @param {(name: string) => { type: string, value: string }[]} partsFor
 */
const fill = (pattern, partsFor) =>
  pattern
    .split(/[{}]/)
    .flatMap((piece, index) =>
      index % 2 ? partsFor(piece) : piece ? [{ type: 'literal', value: piece }] : [],
    );

module.exports = {
  approximate,
  asRequested,
  dataFor,
  defineService,
  engine,
  fill,
  isAmerican,
  joinParts,
  unsupported,
  withDefault,
};
