// When a readable stream reads, emits and ends.
const { Readable } = require('node:stream');
const { measure } = require('./lib/ruler.cjs');

const counting = (note, later = (push) => push(), options = {}) => {
  let next = 0;
  return new Readable({
    ...options,
    read() {
      note('_read');
      later(() => this.push(next < 3 ? `${next++}` : null));
    },
  });
};
const ignore = () => {};

measure({
  flowing: (note, watch) => watch(counting(note)).on('data', ignore),
  'pushed in a tick': (note, watch) => watch(counting(note, process.nextTick)).on('data', ignore),
  'pushed in a microtask': (note, watch) => watch(counting(note, queueMicrotask)).on('data', ignore),
  paused(note, watch) {
    const stream = watch(counting(note)).on('readable', () => {
      while (stream.read() !== null);
    });
  },
  'by size'(note, watch) {
    const stream = watch(counting(note, process.nextTick)).on('readable', () => note(`got ${stream.read(2)}`));
  },
  'pause and resume'(note, watch) {
    const stream = watch(counting(note, undefined, { highWaterMark: 1 })).on('data', () => {
      stream.pause();
      process.nextTick(() => stream.resume());
    });
  },
  'pushed before listening'(note, watch) {
    const stream = watch(new Readable({ read() {}, highWaterMark: 2 }));
    note([stream.push('a'), stream.push('b'), stream.push(null)]);
    stream.on('data', ignore);
  },
  'half a character'(note, watch) {
    const stream = watch(new Readable({ read() {}, encoding: 'utf8' })).on('data', ignore);
    for (const chunk of [[0x61, 0xc3], [0xa9], null]) stream.push(chunk && Buffer.from(chunk));
  },
  'an array': (note, watch) => watch(Readable.from(['a', 'b'])).on('data', ignore),
  promises: (note, watch) => watch(Readable.from(['a', Promise.resolve('b'), 'c'])).on('data', ignore),
  'an async generator'(note, watch) {
    async function* rows() {
      yield 'a';
      yield 'b';
    }
    watch(Readable.from(rows())).on('data', ignore);
  },
  async 'for await'(note, watch) {
    for await (const chunk of watch(counting(ignore, undefined, { objectMode: true }))) note(chunk);
    note('done');
  },
  async 'leaving early'(note, watch) {
    for await (const chunk of watch(Readable.from(['a', 'b', 'c']))) if (chunk === 'b') break;
    note('left');
  },
  destroyed(note, watch) {
    const stream = watch(counting(note)).on('error', ignore);
    stream.once('data', () => stream.destroy(new Error('stop')));
  },
  'push after the end'(note, watch) {
    const stream = watch(new Readable({ read() {} })).on('error', ignore);
    stream.push(null);
    stream.push('a');
  },
  constructed: (note, watch) => watch(counting(note, undefined, { construct: (done) => (note('_construct'), done()) })).resume(),
  aborted: (note, watch) => watch(counting(note, undefined, { signal: AbortSignal.abort() })).on('error', ignore),
});
