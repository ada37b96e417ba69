const { codedError } = require('../node/errors.js');

/** @type {Record<string, [new (message: string) => Error, string]>} Each `%` takes a detail. */
const ERRORS = {
  ERR_HTTP_BODY_NOT_ALLOWED: [
    Error,
    'Adding content for this request method or response status is not allowed.',
  ],
  ERR_HTTP_CONTENT_LENGTH_MISMATCH: [
    Error,
    "Response body's content-length of % byte(s) does not match the content-length of % byte(s) set in header",
  ],
  ERR_HTTP_HEADERS_SENT: [Error, 'Cannot % headers after they are sent to the client'],
  ERR_HTTP_INVALID_HEADER_VALUE: [TypeError, 'Invalid value "%" for header "%"'],
  ERR_HTTP_INVALID_STATUS_CODE: [RangeError, 'Invalid status code: %'],
  ERR_HTTP_REQUEST_TIMEOUT: [Error, 'Request timeout'],
  ERR_HTTP_SOCKET_ASSIGNED: [Error, 'ServerResponse has an already assigned socket'],
  ERR_HTTP_SOCKET_ENCODING: [Error, 'Changing the socket encoding is not allowed per RFC7230 Section 3.'],
  ERR_HTTP_TRAILER_INVALID: [Error, 'Trailers are invalid with this transfer encoding'],
  ERR_INVALID_CHAR: [TypeError, 'Invalid character in %'],
  ERR_INVALID_HTTP_TOKEN: [TypeError, '% must be a valid HTTP token ["%"]'],
  ERR_INVALID_PROTOCOL: [TypeError, 'Protocol "%" not supported. Expected "%"'],
  ERR_UNESCAPED_CHARACTERS: [TypeError, 'Request path contains unescaped characters'],
};

/** @type {(code: string, ...details: unknown[]) => Error} */
const httpError = (code, ...details) =>
  codedError(
    ERRORS[code][0],
    code,
    ERRORS[code][1].replace(/%/g, () => String(details.shift())),
  );

/** @param {string} message */
const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

module.exports = { connectionReset, httpError };
