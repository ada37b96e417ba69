// https://nodejs.org/docs/latest-v20.x/api/webstreams.html

const {
  ReadableStream,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
} = require('../web/readable-stream.js');
const {
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
} = require('../web/writable-stream.js');

module.exports = {
  ReadableStream,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
  ...require('../web/queuing-strategies.js'),
  ...require('../web/text-streams.js'),
  ...require('../web/transform-stream.js'),
};
