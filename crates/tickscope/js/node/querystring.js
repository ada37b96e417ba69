// https://nodejs.org/docs/latest-v20.x/api/querystring.html

const { decode, encode } = require('./encodings.js');

/** Percent signs that begin no escape stay as they are. @param {unknown} text */
const unescape = (text) =>
  `${text}`.replace(/(%[\da-f]{2})+/gi, (escapes) => decode(encode(escapes.replaceAll('%', ''), 'hex')));

/** @param {unknown} value */
const toText = (value) =>
  ['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value) ? `${value}` : '';

/** @type {(object: any, separator?: string, equals?: string, options?: any) => string} */
function stringify(object, separator, equals, options) {
  if (typeof object !== 'object' || object === null) return '';
  const escape = options?.encodeURIComponent ?? module.exports.escape;
  const fields = Object.entries(object).flatMap(([name, values]) =>
    [values].flat().map((value) => escape(name) + (equals || '=') + escape(toText(value))),
  );
  return fields.join(separator || '&');
}

/** @type {(query: unknown, separator?: string, equals?: string, options?: any) => Record<string, any>} */
function parse(
  query,
  separator,
  equals,
  { maxKeys = 1000, decodeURIComponent = module.exports.unescape } = {},
) {
  const parsed = Object.create(null);
  const read = (/** @type {string} */ text) => {
    try {
      return decodeURIComponent(text.replaceAll('+', '%20'));
    } catch {
      return unescape(text.replaceAll('+', ' '));
    }
  };
  const fields = typeof query === 'string' ? query.split(separator || '&') : [];
  for (const field of (maxKeys > 0 ? fields.slice(0, maxKeys) : fields).filter(Boolean)) {
    const [first, ...rest] = field.split(equals || '=');
    const [name, value] = [read(first), read(rest.join(equals || '='))];
    if (Array.isArray(parsed[name])) parsed[name].push(value);
    else parsed[name] = name in parsed ? [parsed[name], value] : value;
  }
  return parsed;
}

module.exports = {
  decode: parse,
  encode: stringify,
  escape: (/** @type {unknown} */ text) => encodeURIComponent(`${text}`),
  parse,
  stringify,
  unescape,
};
