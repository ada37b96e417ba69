// A FileReader's events, states and results.
// in: chromium,firefox
// quiet: 400
import { race } from './lib/ruler.mjs';

const TYPES = ['loadstart', 'progress', 'load', 'error', 'abort', 'loadend'];
const blob = new Blob(['héllo'], { type: 'text/plain' });
function watched(note) {
  const reader = new FileReader();
  for (const type of TYPES) {
    reader.addEventListener(type, () => note(`${type} ${reader.readyState} ${reader.result} ${reader.error?.name}`));
  }
  return reader;
}

await race('text', (note) => {
  const reader = watched(note);
  reader.onload = () => queueMicrotask(() => note('microtask'));
  reader.readAsText(blob);
  note(`returned ${reader.readyState}`);
});
await race('empty', (note) => watched(note).readAsDataURL(new Blob([])));
await race('formats', async (note) => {
  for (const [format, ...rest] of [['DataURL'], ['BinaryString'], ['ArrayBuffer'], ['Text', 'latin1']]) {
    const reader = new FileReader();
    reader[`readAs${format}`](blob, ...rest);
    const { loaded, total } = await new Promise((resolve) => (reader.onload = resolve));
    note(`${reader.result} ${loaded}/${total}`);
  }
}, 150);
await race('aborted', (note) => {
  const reader = watched(note);
  reader.readAsText(blob);
  reader.abort();
  note('returned');
});
await race('busy', (note) => {
  const reader = new FileReader();
  reader.readAsText(blob);
  try {
    reader.readAsText(blob);
  } catch (error) {
    note(error.name);
  }
});
await race('read again in load', (note) => {
  const reader = watched(note);
  reader.addEventListener('load', () => reader.readAsText(new Blob(['again'])), { once: true });
  reader.readAsText(blob);
});
await race('object URL', async (note) => {
  const url = URL.createObjectURL(blob);
  const response = await fetch(url);
  note(`${url.startsWith(`blob:${origin}/`)} ${response.headers.get('content-type')} ${await response.text()}`);
  URL.revokeObjectURL(url);
  await fetch(url).catch((error) => note(error.name));
}, 150);
