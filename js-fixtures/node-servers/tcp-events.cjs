// in: node node26
// The events of one connection, from each side's point of view.
const net = require('node:net');

const watch = (name, socket, events) => events.forEach((event) => socket.on(event, () => console.log(name, event)));
const server = net.createServer((socket) => {
  console.log('server connection');
  watch('server', socket, ['end', 'finish', 'close']);
  socket.on('data', (chunk) => {
    console.log('server data', String(chunk));
    socket.write('one ');
    socket.write('two', () => console.log('server wrote'));
  });
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  watch('client', client, ['connect', 'ready', 'finish', 'end']);
  client.write('hello');
  client.on('data', (chunk) => {
    console.log('client data', String(chunk), client.bytesRead, client.bytesWritten, client.readyState);
    client.end();
  });
  client.on('close', (hadError) => {
    console.log('client close', hadError);
    server.close(() => console.log('server closed'));
  });
});
