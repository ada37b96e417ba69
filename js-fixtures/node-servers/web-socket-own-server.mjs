// in: node26
// `WebSocket` reaches a server of the same program, which answers by hand.
import { createHash } from 'node:crypto';
import { createServer } from 'node:http';

const server = createServer().on('upgrade', (request, socket) => {
  const key = `${request.headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
  const accept = createHash('sha1').update(key).digest('base64');
  socket.write(`HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`);
  socket.on('data', (frame) => {
    const payload = frame.subarray(6).map((byte, index) => byte ^ frame[2 + (index % 4)]);
    socket[frame[0] === 0x88 ? 'end' : 'write'](Buffer.concat([Buffer.of(frame[0], payload.length), payload]));
  });
});
server.listen(0, '127.0.0.1', () => {
  const socket = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  socket.binaryType = 'arraybuffer';
  socket.onopen = () => socket.send('text');
  socket.onmessage = ({ data }) => {
    console.log(typeof data === 'string' ? data : new Uint8Array(data).join());
    if (typeof data === 'string') socket.send(Uint8Array.of(1, 2));
    else socket.close(4000, 'bye');
  };
  socket.onclose = ({ code, wasClean }) => console.log('closed', code, wasClean) ?? server.close();
});
