// When a writable stream writes, drains and finishes, and what a transform stream holds back.
const { PassThrough, Transform, Writable, finished } = require('node:stream');
const { measure } = require('./lib/ruler.cjs');

const sink = (note, later = (done) => done(), options = {}) =>
  new Writable({ highWaterMark: 2, write: (chunk, _, done) => (note(`_write ${chunk}`), later(done)), ...options });
const fill = (stream, note) => {
  note(['a', 'b', 'c'].map((chunk) => stream.write(chunk, (error) => note(`wrote ${error?.code ?? chunk}`))));
  return stream;
};
const ignore = () => {};

measure({
  'at once': (note, watch) => fill(watch(sink(note)), note).end(() => note('ended')),
  'no callbacks': (note, watch) => watch(sink(note)).end('a'),
  'in a tick': (note, watch) => fill(watch(sink(note, process.nextTick)), note),
  'in a microtask': (note, watch) => fill(watch(sink(note, queueMicrotask)), note).end('d'),
  corked(note, watch) {
    const stream = watch(sink(note, undefined, { writev: (writes, done) => (note(`_writev ${writes.length}`), done()) }));
    stream.cork();
    fill(stream, note).uncork();
  },
  final: (note, watch) => watch(sink(note, undefined, { final: (done) => (note('_final'), process.nextTick(done)) })).end('a'),
  'a failed write'(note, watch) {
    const fail = (done) => done(Object.assign(new Error(), { code: 'FULL' }));
    fill(watch(sink(note, fail)).on('error', ignore), note).end((error) => note(`ended ${error.code}`));
  },
  'write after end': (note, watch) => fill(watch(sink(note)).on('error', ignore).end(), note),
  destroyed(note, watch) {
    const stream = fill(watch(sink(note, process.nextTick)), note);
    finished(stream, (error) => note(error.code));
    stream.destroy();
  },
  finished: (note, watch) => finished(watch(sink(note)).end('a'), (error) => note(`finished ${error}`)),
  'nobody reads'(note, watch) {
    const stream = fill(watch(new PassThrough({ highWaterMark: 1 })), note);
    setTimeout(() => stream.end().resume(), 20);
  },
  transform(note, watch) {
    const transform = (chunk, _, done) => process.nextTick(done, null, `${chunk}!`);
    fill(watch(new Transform({ transform, flush: (done) => done(null, 'last') })).on('data', ignore), note).end();
  },
});
