// `toLocaleString` and its kin. Each gets its receiver, Boa's own method, and the arguments.

/** @import { Options } from './locales.js' */
const { engine, withDefault } = require('./locales.js');

/**
 * Keeps the service for the last arguments, since a sort or a table asks for the same one again and again.
 * @type {<T>(make: (locales: any, options?: Options) => T) => (locales: any, options?: Options) => T}
 */
function remembering(make) {
  /** @type {{ key: string, service: ReturnType<typeof make> } | undefined} */
  let last;
  return (locales, options) => {
    const key = `${locales} ${JSON.stringify(options)}`;
    if (last?.key !== key) last = { key, service: make(locales, options) };
    return last.service;
  };
}

const collator = remembering((locales, options) => new engine.Collator(withDefault(locales), options));
const numberFormat = remembering(
  (locales, options) => new (require('./number-format.js').NumberFormat)(locales, options),
);

/** @type {(text: unknown, own: Function, other: unknown, locales: any, options?: Options) => number} */
const compareText = (text, own, other, locales, options) =>
  text === null || text === undefined
    ? Reflect.apply(own, text, [other])
    : collator(locales, options).compare(`${text}`, `${other}`);

/** @type {(text: unknown, own: Function, locales: any) => string} */
const changeCase = (text, own, locales) => Reflect.apply(own, text, [withDefault(locales)]);

/** @type {(value: number | bigint, own: Function, locales: any, options?: Options) => string} */
const formatNumber = (value, _, locales, options) => numberFormat(locales, options).format(value.valueOf());

/** @type {(list: ArrayLike<any>, length: number, options: unknown[]) => string} */
function formatItems(list, length, [locales, options]) {
  // In brackets, the name reaches the program's own method, if it has replaced the built-in one.
  const format = (/** @type {any} */ item) =>
    item === null || item === undefined ? '' : `${item['toLocaleString'](locales, options)}`;
  return Array.from({ length }, (_, index) => format(list[index])).join(',');
}

/** @type {(list: ArrayLike<any>, own: Function, ...options: unknown[]) => string} */
const formatList = (list, _, ...options) => formatItems(list, list.length, options);

/** A typed array's `keys` refuses a detached one, and ignores an own `length`. @type {typeof formatList} */
function formatTypedArray(list, _, ...options) {
  const { length } = [...Reflect.apply(Uint8Array.prototype.keys, list, [])];
  return formatItems(list, length, options);
}

/** @param {...('date' | 'time')} kinds What is shown unless the options name some of it. */
function dateMethod(...kinds) {
  const format = remembering((locales, options) => {
    const { DateTimeFormat, withDefaults } = require('./date-time-format.js');
    return new DateTimeFormat(locales, withDefaults(options, kinds));
  });
  /** @type {(date: Date, own: Function, locales: any, options?: Options) => string} */
  return (date, _, locales, options) =>
    Number.isNaN(date.getTime()) ? 'Invalid Date' : format(locales, options).format(date);
}

module.exports = {
  changeCase,
  compareText,
  formatDate: dateMethod('date'),
  formatDateAndTime: dateMethod('date', 'time'),
  formatList,
  formatNumber,
  formatTime: dateMethod('time'),
  formatTypedArray,
};
