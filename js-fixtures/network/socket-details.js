// What a WebSocket refuses, and where its messages fall among timers after a long task.
// in: chromium,firefox
// quiet: 700
function show(name, compute) {
  try {
    console.log(`${name}: ${compute()}`);
  } catch (error) {
    console.log(`${name}: throws ${error.name}`);
  }
}
show('another scheme', () => new WebSocket('ftp://a.test/'));
show('a fragment', () => new WebSocket('/feed#top'));
show('a protocol twice', () => new WebSocket('/feed', ['a', 'a']));
show('a bad protocol', () => new WebSocket('/feed', 'a b'));

const socket = new WebSocket('/feed', ['chat', 'other']);
show('a relative URL', () => socket.url === `ws://${location.host}/feed`);
show('at first', () => [socket.readyState, socket.binaryType, socket.protocol, socket.bufferedAmount]);
show('send too soon', () => socket.send('a'));
show('a reserved code', () => socket.close(1001));
show('a long reason', () => socket.close(1000, 'é'.repeat(62)));
socket.onopen = () => {
  console.log('open', socket.protocol);
  setTimeout(() => {
    for (const end = Date.now() + 250; Date.now() < end; );
    console.log('long task');
  });
};
socket.onmessage = (event) => {
  console.log(event.data, event.origin === `ws://${location.host}`, event.isTrusted);
  if (event.data === 'two') socket.close();
};
socket.onclose = (event) => {
  socket.send('late');
  console.log('close', event.code, socket.bufferedAmount, event instanceof CloseEvent);
};
