// in: node node26
// A writer that outruns its reader must wait, and loses nothing.
const net = require('node:net');

const SIZE = 16 * 2 ** 20;
const server = net.createServer({ pauseOnConnect: true }, (socket) => {
  let received = 0;
  setTimeout(() => {
    console.log('the reader begins');
    socket.on('data', (chunk) => (received += chunk.length)).resume();
  }, 100);
  socket.on('end', () => server.close(() => console.log('all arrived:', received === SIZE)));
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    console.log('has room:', client.write(Buffer.alloc(SIZE)));
    client.on('drain', () => console.log('drained') ?? client.end());
  });
});
