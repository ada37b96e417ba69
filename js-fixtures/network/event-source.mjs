// An event stream's fields, its reconnection, and the answers that end it for good.
// in: chromium,firefox
// quiet: 1200
async function trace(name, url, start = () => {}) {
  const seen = [];
  const note = (text) => seen.push(text);
  const source = new EventSource(url);
  for (const type of ['open', 'message', 'tick', 'error']) {
    source.addEventListener(type, (event) => {
      const detail = 'data' in event ? `${JSON.stringify(event.data)}#${event.lastEventId}` : '';
      note(`${type}(${source.readyState})${detail}`);
      queueMicrotask(() => note('+'));
    });
  }
  start(source, note);
  while (source.readyState !== EventSource.CLOSED) await new Promise((resolve) => setTimeout(resolve, 50));
  console.log(`${name}: ${seen.join(' ')}`);
}

await trace('fields', '/fields', (source) => (source.onerror = () => source.close()));
await trace('reconnects', '/again');
await trace('closed in a listener', '/fields', (source) => (source.onmessage = () => source.close()));
await trace('another type', '/plain');
await trace('not found', '/lost');
await trace('a network error', '/down', (source) => (source.onerror = () => source.close()));
