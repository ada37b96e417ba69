// in: node node26
// A refusal, a port in use, a reset, a time-out and a half-closed connection, one after another.
const { once } = require('node:events');
const net = require('node:net');

async function serve(options, handler) {
  const server = net.createServer(options, handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return [server, () => net.connect({ port: server.address().port, host: '127.0.0.1' })];
}
const failure = async (emitter) => (await once(emitter, 'error')).map((error) => `${error.syscall} ${error.code}`)[0];

(async () => {
  let [server, connect] = await serve({}, (socket) => socket.once('data', () => socket.resetAndDestroy()));
  const { port } = server.address();
  console.log(await failure(net.createServer().listen(port, '127.0.0.1')));
  const rejected = connect();
  rejected.write('x');
  console.log(await failure(rejected));
  await once(server.close(), 'close');
  console.log(await failure(net.connect(port, '127.0.0.1')));

  [server, connect] = await serve({ allowHalfOpen: true }, (socket) => {
    socket.resume().on('end', () => socket.setTimeout(30, () => socket.end(`late, and ${socket.readyState}`)));
  });
  for await (const chunk of connect().end()) console.log(String(chunk));
  server.close();
})();
