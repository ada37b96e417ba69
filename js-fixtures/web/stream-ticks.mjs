// When a readable stream starts, pulls, delivers and ends.
// quiet: 400
import { measure } from './lib/ruler.mjs';

const counting = (mark, extra) => {
  let next = 0;
  return new ReadableStream({
    pull(controller) {
      mark(`pull ${next}`);
      if (next < 2) controller.enqueue(next++);
      else controller.close();
    },
    ...extra,
  });
};
const filled = () =>
  new ReadableStream({
    start(controller) {
      controller.enqueue('a');
      controller.enqueue('b');
      controller.close();
    },
  });
async function drain(stream, mark) {
  const reader = stream.getReader();
  reader.closed.then(() => mark('closed'));
  for (let result; !(result = await reader.read()).done; ) mark(`read ${result.value}`);
}

await measure('idle', (mark) => void counting(mark));
await measure('async start', (mark) => void counting(mark, { async start() {} }));
await measure('reader', (mark) => drain(counting(mark), mark));
await measure('filled', (mark) => drain(filled(), mark));
await measure('async pull', (mark) => {
  let next = 0;
  const pull = async (controller) => (next < 3 ? controller.enqueue(next++) : controller.close());
  return drain(new ReadableStream({ pull }), mark);
});
await measure('cancel', (mark) => new ReadableStream({ cancel: () => mark('told') }).cancel());
await measure('async cancel', () => new ReadableStream({ async cancel() {} }).cancel());
await measure('error', () => new ReadableStream({ pull: (controller) => controller.error('broken') }).getReader().read());
await measure('release', () => {
  const reader = new ReadableStream().getReader();
  const read = reader.read();
  reader.releaseLock();
  return read;
});
await measure('for await', async (mark) => {
  for await (const chunk of filled()) mark(chunk);
});
await measure('break', async (mark) => {
  for await (const chunk of filled()) if (mark(chunk) === undefined) break;
});
await measure('tee', (mark) => drain(filled().tee()[1], mark));
await measure('body', (mark) => drain(new Response('a').body, mark));
const bytes = (controller) => (controller.enqueue(new Uint8Array([97])), controller.close());
await measure('as a body', () => new Response(new ReadableStream({ start: bytes })).text());
await measure('blob', (mark) => drain(new Blob(['a']).stream(), mark));
