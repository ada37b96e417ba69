// A FormData as a body, and back.

const { parseQuery } = require('native:web');
const { Blob, bytesOf } = require('./blob.js');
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
 * UNSUPPORTED: reading multipart/form-data.
 * @param {ArrayBuffer} bytes
 * @param {string} type
 */
function decodeForm(bytes, type) {
  if (!type.startsWith('application/x-www-form-urlencoded')) {
    throw new TypeError(`tickscope reads only URL-encoded bodies as form data, and this one is "${type}"`);
  }
  const form = new FormData();
  for (const [name, value] of parseQuery(utf8Text(bytes))) form.append(name, value);
  return form;
}

module.exports = { encodeForm, decodeForm };
