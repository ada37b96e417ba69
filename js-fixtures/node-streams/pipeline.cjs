// Backpressure through `pipe` and `pipeline`, and how a failure reaches every stage.
const { PassThrough, Readable, Transform, Writable, pipeline, promises } = require('node:stream');
const { measure } = require('./lib/ruler.cjs');

const letters = () => {
  const left = ['a', 'b', 'c', null];
  return new Readable({ objectMode: true, highWaterMark: 1, read() { this.push(left.shift()); } });
};
const sink = (note, later = process.nextTick) =>
  new Writable({ objectMode: true, highWaterMark: 1, write: (chunk, _, done) => (note(`_write ${chunk}`), later(done)) });
const failure = () => Object.assign(new Error(), { code: 'BROKEN' });
const report = (note) => (error, value) => note(`callback ${error?.code ?? value}`);

measure({
  pipe: (note, watch) => watch(letters(), 'r.').pipe(watch(sink(note), 'w.')),
  'two destinations'(note, watch) {
    const source = watch(letters());
    source.pipe(sink(note));
    source.pipe(sink(note, (done) => process.nextTick(process.nextTick, done)));
  },
  'pipe leaves the source open'(note, watch) {
    watch(letters(), 'r.').pipe(watch(sink(note, (done) => done(failure())), 'w.')).on('error', () => {});
  },
  pipeline: (note, watch) => pipeline(watch(letters(), 'r.'), new PassThrough({ objectMode: true }), watch(sink(note), 'w.'), report(note)),
  'a stage fails'(note, watch) {
    const transform = (chunk, _, done) => done(chunk === 'b' ? failure() : null, chunk);
    pipeline(watch(letters(), 'r.'), new Transform({ objectMode: true, transform }), watch(sink(note), 'w.'), report(note));
  },
  'the destination is destroyed'(note, watch) {
    const destination = watch(sink(note, () => destination.destroy()), 'w.');
    pipeline(watch(letters(), 'r.'), destination, report(note));
  },
  generators(note) {
    async function* upper(source) {
      for await (const chunk of source) yield chunk.toUpperCase();
    }
    pipeline(['a', 'b'], upper, sink(note), report(note));
  },
  'a function at the end'(note) {
    const count = async (source) => {
      let seen = 0;
      for await (const chunk of source) note(chunk, seen++);
      return seen;
    };
    pipeline(letters(), count, report(note));
  },
  promised: (note) => promises.pipeline(Readable.from(['a']), sink(note)).then(() => note('resolved')),
  aborted(note, watch) {
    const controller = new AbortController();
    const destination = watch(sink(note, () => controller.abort()), 'w.');
    promises.pipeline(letters(), destination, { signal: controller.signal }).catch((error) => note(error.name));
  },
});
