// A WebSocket from connecting to closing, and each way in which that can end.
// in: chromium,firefox
// quiet: 900
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function trace(name, path, start = () => {}) {
  const seen = [];
  const note = (text) => seen.push(text);
  const socket = new WebSocket(`ws://${location.host}${path}`);
  for (const type of ['open', 'message', 'error', 'close']) {
    socket.addEventListener(type, (event) => {
      const detail = type === 'close' ? ` ${event.code} "${event.reason}" ${event.wasClean}` : (event.data ?? '');
      note(`${type}(${socket.readyState})${detail}`);
      queueMicrotask(() => note('+'));
    });
  }
  start(socket, note);
  note(`returned(${socket.readyState})`);
  await new Promise((resolve) => socket.addEventListener('close', resolve));
  await sleep(20);
  console.log(`${name}: ${seen.join(' ')}`);
}

await trace('the server closes', '/talks');
await trace('the line drops', '/drops');
await trace('the page closes', '/echo', (socket, note) => {
  socket.onopen = () => {
    socket.send('ping 1');
    socket.send('unanswered');
    socket.send('ping 2');
    note(`buffered ${socket.bufferedAmount}`);
  };
  let replies = 0;
  socket.onmessage = () => {
    if (++replies < 2) return;
    note(`buffered ${socket.bufferedAmount}`);
    socket.close(4000, 'bye');
    note(`closing(${socket.readyState})`);
  };
});
await trace('a reply after close()', '/echo', (socket) => {
  socket.onopen = () => (socket.send('ping'), socket.close());
});
await trace('closed while connecting', '/echo', (socket, note) => {
  setTimeout(() => note('timer'), 15);
  socket.close();
});
await trace('no server', '/nobody');
