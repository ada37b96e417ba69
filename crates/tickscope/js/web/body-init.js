const { encodeUtf8 } = require('native:web');
const { contentTypeOf, isUnusable } = require('./body.js');
const { viewBytes } = require('./bytes.js');

/**
 * https://fetch.spec.whatwg.org/#concept-bodyinit-extract
 * @param {any} source
 * @returns {{ bytes: ArrayBuffer | null, type?: string, stream?: unknown, isBlob?: boolean }}
 */
function extract(source) {
  const view = viewBytes(source);
  if (view) return { bytes: view.slice().buffer };
  // By tag, so that a string body loads none of these classes.
  switch (source[Symbol.toStringTag]) {
    case 'Blob':
    case 'File':
      return { bytes: require('./blob.js').bytesOf(source), type: source.type, isBlob: true };
    case 'FormData':
      return require('./multipart.js').encodeForm(source);
    case 'ReadableStream':
      if (isUnusable({ stream: source })) throw new TypeError('The body stream is locked or disturbed.');
      return { bytes: null, stream: source };
    case 'URLSearchParams':
      return { bytes: encodeUtf8(`${source}`), type: 'application/x-www-form-urlencoded;charset=UTF-8' };
    default:
      return { bytes: encodeUtf8(`${source}`), type: 'text/plain;charset=UTF-8' };
  }
}

/**
 * Gives `body` its content, and a Content-Type unless it has one.
 * @param {import('./body.js').Body} body
 * @param {unknown} source
 * @param {string} [contentType] In place of the source's own.
 */
function setBody(body, source, contentType) {
  const { type, ...content } = extract(source);
  Object.assign(body, content);
  contentType ??= type;
  if (contentType && contentTypeOf(body.headerList) === undefined)
    body.headerList.push(['content-type', contentType]);
}

module.exports = { setBody };
