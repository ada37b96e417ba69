// Backpressure, errors and aborts on their way through a pipe.
// in: chromium,firefox
// quiet: 400
import { race, sleep } from './lib/ruler.mjs';

function counter(note, last = Infinity) {
  let next = 0;
  return new ReadableStream({
    pull: (controller) => (next > last ? controller.error('source broke') : controller.enqueue(next++)),
    cancel: (reason) => note(`cancel ${reason}`),
  });
}
const sink = (note, write = () => sleep(5), strategy = undefined) =>
  new WritableStream({ write: (chunk) => (note(`write ${chunk}`), write(chunk)), close: () => note('close'), abort: (reason) => note(`abort ${reason}`) }, strategy);
const settle = (note, promise) => promise.then(() => note('fulfilled'), (reason) => note(`rejected ${reason?.name ?? reason}`));
const failAt = (bad) => (chunk) => (chunk === bad ? Promise.reject('sink broke') : sleep(5));

await race('sink fails', (note) => settle(note, counter(note).pipeTo(sink(note, failAt(1)))), 100);
await race('preventCancel', (note) => settle(note, counter(note).pipeTo(sink(note, failAt(0)), { preventCancel: true })));
await race('aborted', (note) => {
  const controller = new AbortController();
  const write = async (chunk) => (await sleep(5), chunk === 1 && controller.abort('enough'));
  settle(note, counter(note).pipeTo(sink(note, write), { signal: controller.signal }));
}, 100);
await race('locked', (note) => {
  const stream = counter(note);
  stream.getReader();
  settle(note, stream.pipeTo(sink(note)));
});
await race('backpressure', async (note) => {
  const writer = sink(note, undefined, new CountQueuingStrategy({ highWaterMark: 2 })).getWriter();
  for (const chunk of 'abc') {
    await writer.ready;
    writer.write(chunk);
    note(`room ${writer.desiredSize}`);
  }
  await settle(note, writer.close());
  settle(note, writer.write('late'));
}, 100);
await race('abort waits for the write', async (note) => {
  const writer = sink(note).getWriter();
  await sleep(0);
  for (const promise of [writer.write('a'), writer.write('b'), writer.abort('stop'), writer.closed]) settle(note, promise);
});
await race('transform throws', (note) => {
  const transform = (chunk, controller) => {
    if (chunk === 1) throw 'transform broke';
    controller.enqueue(chunk);
  };
  const reader = counter(() => {}).pipeThrough(new TransformStream({ transform })).getReader();
  settle(note, reader.read().then(({ value }) => (note(value), reader.read())));
});
await race('leaving the loop cancels the source', async (note) => {
  for await (const chunk of counter(note).pipeThrough(new TransformStream())) if (note(chunk) || chunk === 1) break;
});
await race('text split inside a character', async (note) => {
  const halves = new ReadableStream({ start: (c) => (c.enqueue('a\ud83d'), c.enqueue('\ude00'), c.close()) });
  const bytewise = new TransformStream({ transform: (bytes, c) => bytes.forEach((byte) => c.enqueue(Uint8Array.of(byte))) });
  for await (const text of halves.pipeThrough(new TextEncoderStream()).pipeThrough(bytewise).pipeThrough(new TextDecoderStream())) note(text);
});
