const loop = require('native:loop');
const { submit } = require('../node/thread-pool.js');
const { Readable } = require('../node-stream/readable.js');

function inputStream() {
  loop.notice("a program's standard input is empty here");
  const stream = Readable({ read: () => submit('end of standard input', () => stream.push(null)) });
  return Object.assign(stream, { fd: 0 });
}

module.exports = { inputStream };
