// Where an AsyncLocalStorage's store follows, and where it doesn't.
// in: node
const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const { EventEmitter } = require('node:events');
const fs = require('node:fs');
const { Readable } = require('node:stream');

const storage = new AsyncLocalStorage();
const tell = (where) => () => console.log(where, storage.getStore());
const emitter = new EventEmitter();
let release;
const gate = new Promise((resolve) => (release = resolve));

storage.run('a', async () => {
  process.nextTick(tell('tick'));
  queueMicrotask(tell('microtask'));
  setTimeout(() => {
    tell('timer')();
    setImmediate(() => (tell('immediate')(), fs.stat(__filename, tell('file'))));
  }, 20);
  Readable.from([1]).on('end', tell('stream')).resume();
  emitter.on('go', tell('listener')).on('go', AsyncResource.bind(tell('bound listener')));
  storage.exit(tell('exit'));
  await gate;
  tell('after await')();
  await { then: (resolve) => (tell('thenable')(), resolve()) };
});
tell('outside')();
const snapshot = storage.run('b', () => AsyncLocalStorage.snapshot());
setTimeout(() => {
  storage.enterWith('c');
  emitter.emit('go');
  release();
  snapshot(tell('snapshot'));
}, 150);
setTimeout(tell('a later timer'), 200);
