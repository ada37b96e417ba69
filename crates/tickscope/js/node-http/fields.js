// Header fields: https://www.rfc-editor.org/rfc/rfc9110#name-fields

const { httpError } = require('./errors.js');

/** Of these, Node keeps the first and drops any other. */
const SINGLE = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

/** @type {(text: unknown) => boolean} */
const isToken = (text) => typeof text === 'string' && /^[\w!#$%&'*+.^`|~-]+$/.test(text);
/** @type {(text: unknown) => boolean} */
const hasInvalidCharacter = (text) => /[^\t\x20-\x7e\x80-\xff]/.test(`${text}`);
/** @type {(value: unknown, token: string) => boolean} Whether a list such as `keep-alive, Upgrade` has it. */
const lists = (value, token) =>
  value !== undefined &&
  `${value}`
    .toLowerCase()
    .split(/[^\w-]+/)
    .includes(token);

/** @type {(name: unknown, label?: string) => void} */
function validateHeaderName(name, label = 'Header name') {
  if (!isToken(name)) throw httpError('ERR_INVALID_HTTP_TOKEN', label, name);
}

/** @type {(name: string, value: unknown) => void} */
function validateHeaderValue(name, value) {
  if (value === undefined) throw httpError('ERR_HTTP_INVALID_HEADER_VALUE', value, name);
  if (hasInvalidCharacter(value)) throw httpError('ERR_INVALID_CHAR', `header content ["${name}"]`);
}

/**
 * https://nodejs.org/docs/latest-v20.x/api/http.html#messageheaders
 * @type {(fields: Record<string, any>, name: string, value: string, joinsAll: boolean) => void}
 */
function addField(fields, name, value, joinsAll) {
  const key = name.toLowerCase();
  const isNew = !Object.hasOwn(fields, key);
  if (key === 'set-cookie') fields[key] = isNew ? [value] : [...fields[key], value];
  else if (isNew) fields[key] = value;
  else if (joinsAll || !SINGLE.has(key)) fields[key] += `${key === 'cookie' ? ';' : ','} ${value}`;
}

/** @type {(flat: any[]) => [string, any][]} */
const pairsOf = (flat) =>
  Array.from({ length: flat.length / 2 }, (_, index) => [flat[2 * index], flat[2 * index + 1]]);

/** @type {(given: any) => [string, any][]} From an object, a list of pairs, or a flat list. */
function entriesOf(given) {
  if (!Array.isArray(given)) return Object.entries(given ?? {});
  if (Array.isArray(given[0])) return given;
  if (given.length % 2 !== 0) throw require('../node/errors.js').wrongValue('headers', given);
  return pairsOf(given);
}

module.exports = {
  addField,
  entriesOf,
  hasInvalidCharacter,
  isToken,
  lists,
  pairsOf,
  validateHeaderName,
  validateHeaderValue,
};
