const { codedError } = require('../node/errors.js');

/** @type {Record<string, string>} */
const MESSAGES = {
  ERR_MULTIPLE_CALLBACK: 'Callback called multiple times',
  ERR_METHOD_NOT_IMPLEMENTED: 'The %() method is not implemented',
  ERR_STREAM_ALREADY_FINISHED: 'Cannot call % after a stream was finished',
  ERR_STREAM_CANNOT_PIPE: 'Cannot pipe, not readable',
  ERR_STREAM_DESTROYED: 'Cannot call % after a stream was destroyed',
  ERR_STREAM_NULL_VALUES: 'May not write null values to stream',
  ERR_STREAM_PREMATURE_CLOSE: 'Premature close',
  ERR_STREAM_PUSH_AFTER_EOF: 'stream.push() after EOF',
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: 'stream.unshift() after end event',
  ERR_STREAM_WRITE_AFTER_END: 'write after end',
};

/** @type {(code: string, method?: string) => Error} */
const streamError = (code, method = '') =>
  codedError(
    code === 'ERR_STREAM_NULL_VALUES' ? TypeError : Error,
    code,
    MESSAGES[code].replace('%', method),
  );

module.exports = { streamError };
