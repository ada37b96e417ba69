// `%s`, `%d` and the other format specifiers: https://console.spec.whatwg.org/#formatter

const { inspect } = require('./inspect.js');

/** @typedef {import('./inspect.js').Options} Options */

/**
 * Whether the program gave the object a way to turn into a string.
 * @param {any} object
 */
function hasOwnConversion(object) {
  for (let owner = object; owner !== null; owner = Object.getPrototypeOf(owner)) {
    for (const key of [Symbol.toPrimitive, 'toString']) {
      const method = Object.hasOwn(owner, key) && owner[key];
      if (typeof method === 'function') return !String(method).includes('[native code]');
    }
  }
  return false;
}

/** @param {(value: any) => number} convert */
const numeric = (convert) => (/** @type {unknown} */ value) =>
  inspect(typeof value === 'symbol' ? NaN : convert(value));

/** @type {Record<string, (value: any, options?: Options) => string>} */
const CONVERSIONS = {
  s(value, options) {
    if (typeof value === 'number' || typeof value === 'bigint') return inspect(value);
    if (typeof value !== 'object' || value === null || hasOwnConversion(value)) return String(value);
    return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
  },
  d: numeric((value) => (typeof value === 'bigint' ? /** @type {any} */ (value) : Number(value))),
  i: numeric((value) => (typeof value === 'bigint' ? /** @type {any} */ (value) : parseInt(value))),
  f: numeric(parseFloat),
  j(value) {
    try {
      return `${JSON.stringify(value)}`;
    } catch (error) {
      if (error instanceof TypeError && /cyclic|circular/i.test(error.message)) return '[Circular]';
      throw error;
    }
  },
  o: (value, options) => inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  O: inspect,
  c: () => '',
};

/**
 * @param {string} template
 * @param {unknown[]} args The template and what follows it.
 * @param {Options} [options]
 * @returns {[string, number]} The text, and how many of `args` went into it.
 */
function substitute(template, args, options) {
  let used = 1;
  const text = template.replace(/%([sdifjoOc%])/g, (specifier, letter) => {
    if (letter === '%') return '%';
    return used < args.length ? CONVERSIONS[letter](args[used++], options) : specifier;
  });
  return [text, used];
}

module.exports = { substitute };
