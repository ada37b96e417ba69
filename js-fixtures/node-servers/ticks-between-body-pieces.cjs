// in: node node26
// A whole request comes in one read. Ticks and microtasks run after each piece of its body, but not after its head.
const http = require('node:http');
const net = require('node:net');

const later = (name) => {
  process.nextTick(() => console.log('tick of', name));
  queueMicrotask(() => console.log('microtask of', name));
};
const server = http.createServer((request, response) => {
  later('the head');
  request.on('data', (piece) => {
    console.log('data', String(piece));
    later(String(piece));
  });
  request.on('end', () => {
    console.log('end');
    response.end();
    server.close();
  });
});
server.listen(0, '127.0.0.1', () => {
  const head = 'POST / HTTP/1.1\r\nHost: a\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n';
  net.connect(server.address().port, '127.0.0.1').resume().write(`${head}1\r\na\r\n1\r\nb\r\n0\r\n\r\n`);
});
