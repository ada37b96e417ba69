// in: node node26
// What a server sends for three pipelined requests, and what a client sends.
const http = require('node:http');
const net = require('node:net');

const show = (text) => console.log(JSON.stringify(text.replace(/Date: .*\r\n/g, '').replace(/:\d{4,}/, '')));
const server = http.createServer((request, response) => {
  if (request.url === '/slow') setTimeout(() => response.end('slow'), 20);
  else if (request.url === '/empty') response.writeHead(204, { 'X-List': ['a', 'b'] }).end();
  else request.pipe(response.setHeader('Content-Type', 'text/plain'));
});
server.listen(0, '127.0.0.1', async () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.write('GET /slow HTTP/1.1\r\nHost: a\r\n\r\nGET /empty HTTP/1.1\r\nHost: a\r\n\r\n');
  client.write('POST /echo HTTP/1.1\r\nHost: a\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n');
  show((await client.toArray()).join(''));
  show((await net.connect(server.address().port, '127.0.0.1').end('nonsense\r\n\r\n').toArray()).join(''));
  server.close();

  const raw = net.createServer((socket) => socket.once('data', (chunk) => show(String(chunk)) ?? socket.end()));
  raw.listen(0, '127.0.0.1', () => {
    const request = http.request(`http://user:pass@127.0.0.1:${raw.address().port}/a?b`, { method: 'put' });
    request.on('error', (error) => console.log(error.code, error.message) ?? raw.close()).end('body');
  });
});
