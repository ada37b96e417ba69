// When writable and transform streams call their sinks and settle their promises.
// quiet: 400
import { measure } from './lib/ruler.mjs';

const sink = (mark) => ({ write: (chunk) => mark(`write ${chunk}`), close: () => mark('close'), abort: (why) => mark(`abort ${why}`) });
const filled = () => new ReadableStream({ start: (c) => (c.enqueue('a'), c.enqueue('b'), c.close()) });
async function drain(stream, mark) {
  const reader = stream.getReader();
  for (let result; !(result = await reader.read()).done; ) mark(`read ${result.value}`);
}
const upper = (mark) => new TransformStream({ transform: (chunk, c) => (mark(`transform ${chunk}`), c.enqueue(chunk.toUpperCase())), flush: () => mark('flush') });
await measure('write', (mark) => {
  const writer = new WritableStream(sink(mark)).getWriter();
  writer.write('a').then(() => mark('wrote a'));
  writer.write('b').then(() => mark('wrote b'));
  writer.ready.then(() => mark('ready'));
  return writer.close();
});
await measure('async write', (mark) => {
  const writer = new WritableStream({ async write() {}, async close() {} }).getWriter();
  writer.write('a').then(() => mark('wrote a'));
  return writer.close();
});
await measure('abort', (mark) => new WritableStream(sink(mark)).abort('why'));
await measure('pipeTo', (mark) => filled().pipeTo(new WritableStream(sink(mark))));
await measure('transform', (mark) => {
  const { readable, writable } = upper(mark);
  const writer = writable.getWriter();
  writer.write('a').then(() => mark('wrote a'));
  writer.close().then(() => mark('closed'));
  return drain(readable, mark);
});
await measure('pipeThrough', (mark) => drain(filled().pipeThrough(upper(mark)), mark));
