// https://mimesniff.spec.whatwg.org/#mime-type-representation

/** @typedef {{ essence: string, parameters: Map<string, string> }} MimeType */

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const PARAMETER = /;[\t\n\r ]*([^;=]*)(?:=(?:"((?:\\.|[^"])*)"?[^;]*|([^;]*)))?/gs;
/** One of a header's values: a comma in quotes doesn't end it. */
const VALUE = /(?:"(?:\\.|[^"])*"?|[^,])+/gs;

/**
 * https://mimesniff.spec.whatwg.org/#parse-a-mime-type
 * @param {string} text
 * @returns {MimeType | undefined}
 */
function parseMimeType(text) {
  const essence = text.split(';')[0].trim().toLowerCase();
  const parts = essence.split('/');
  if (parts.length !== 2 || !parts.every((part) => TOKEN.test(part))) return undefined;
  const parameters = new Map();
  for (const [, key, quoted, plain] of text.matchAll(PARAMETER)) {
    const [name, value] = [
      key.toLowerCase(),
      quoted?.replace(/\\(.)/gs, '$1') ?? (plain?.trimEnd() || undefined),
    ];
    if (TOKEN.test(name) && value !== undefined && !parameters.has(name)) parameters.set(name, value);
  }
  return { essence, parameters };
}

/**
 * https://fetch.spec.whatwg.org/#concept-header-extract-mime-type
 * @param {[string, string][]} headerList
 */
function mimeTypeOf(headerList) {
  const values = headerList.filter(([name]) => name.toLowerCase() === 'content-type').map((pair) => pair[1]);
  /** @type {MimeType | undefined} */
  let found;
  for (const value of values.join(',').match(VALUE) ?? []) {
    const type = parseMimeType(value);
    if (!type || type.essence === '*/*') continue;
    const charset = type.essence === found?.essence ? found.parameters.get('charset') : undefined;
    if (charset && !type.parameters.has('charset')) type.parameters.set('charset', charset);
    found = type;
  }
  return found;
}

/** @param {MimeType | undefined} type */
function serialize(type) {
  if (!type) return '';
  const quote = (/** @type {string} */ value) =>
    TOKEN.test(value) ? value : `"${value.replace(/["\\]/g, '\\$&')}"`;
  return [type.essence, ...Array.from(type.parameters, ([name, value]) => `${name}=${quote(value)}`)].join(
    ';',
  );
}

module.exports = { mimeTypeOf, parseMimeType, serialize };
