// A FormData as a body, and back.

const { parseQuery } = require('native:web');
const { Blob, File, bytesOf } = require('./blob.js');
const { utf8Text } = require('./bytes.js');
const { FormData } = require('./form-data.js');

const BOUNDARY = '----TickscopeFormBoundary7Kq2mXv9RbT4';

/** @param {string} name */
const quote = (name) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;

/**
 * https://html.spec.whatwg.org/#multipart-form-data
 * @param {Iterable<[string, import('./form-data.js').Value]>} form
 */
function encodeForm(form) {
  const parts = [...form].flatMap(([name, value]) => {
    const head = `--${BOUNDARY}\r\nContent-Disposition: form-data; name=${quote(name)}`;
    if (typeof value === 'string') return [`${head}\r\n\r\n${value.replace(/\r\n?|\n/g, '\r\n')}\r\n`];
    const type = value.type || 'application/octet-stream';
    return [`${head}; filename=${quote(value.name)}\r\nContent-Type: ${type}\r\n\r\n`, value, '\r\n'];
  });
  const bytes = bytesOf(new Blob([...parts, `--${BOUNDARY}--\r\n`]));
  return { bytes, type: `multipart/form-data; boundary=${BOUNDARY}` };
}

/**
 * https://fetch.spec.whatwg.org/#dom-body-formdata
 * @param {ArrayBuffer} bytes
 * @param {import('./mime.js').MimeType | undefined} type
 */
function decodeForm(bytes, type) {
  const form = new FormData();
  const boundary = type?.essence === 'multipart/form-data' && type.parameters.get('boundary');
  if (!boundary && type?.essence !== 'application/x-www-form-urlencoded')
    throw new TypeError("The body's type is not that of a form.");
  for (const [name, value] of boundary ? readParts(bytes, boundary) : parseQuery(utf8Text(bytes)))
    form.append(name, value);
  return form;
}

/** @type {(bytes: ArrayBuffer, boundary: string) => [string, import('./form-data.js').Value][]} */
function readParts(bytes, boundary) {
  // One character for each byte, so that a file's bytes come through.
  const binary = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join('');
  const toBytes = (/** @type {string} */ text) => Uint8Array.from(text, (unit) => unit.charCodeAt(0)).buffer;
  const malformed = () => new TypeError('The body is not a well-formed multipart form.');
  const [, ...parts] = `\r\n${binary}`.split(`\r\n--${boundary}`);
  if (!parts.pop()?.startsWith('--')) throw malformed();
  return parts.map((part) => {
    const split = part.indexOf('\r\n\r\n');
    const [head, content] = [utf8Text(toBytes(part.slice(0, split))), toBytes(part.slice(split + 4))];
    const [name, filename] = ['name', 'filename'].map((key) =>
      new RegExp(`^content-disposition:.*[; ]${key}="([^"]*)"`, 'im')
        .exec(head)?.[1]
        .replace(/%(0A|0D|22)/g, decodeURIComponent),
    );
    if (split < 0 || name === undefined) throw malformed();
    const type = /^content-type:\s*(.*)/im.exec(head)?.[1] ?? 'text/plain';
    return [name, filename === undefined ? utf8Text(content) : new File([content], filename, { type })];
  });
}

module.exports = { encodeForm, decodeForm };
