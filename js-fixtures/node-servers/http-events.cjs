// in: node node26
// The events of two requests on one kept connection, of which the client aborts the second.
const http = require('node:http');

const watch = (name, emitter, events) => events.forEach((event) => emitter.on(event, () => console.log(name, event)));
const server = http.createServer((request, response) => {
  console.log('server request', request.url);
  watch('server request', request.resume(), ['aborted', 'end', 'close']);
  watch('server response', response, ['finish', 'close']);
  if (request.url === '/whole') response.end('done');
  else response.write('part');
});
server.listen(0, '127.0.0.1', () => {
  const get = (path, then) => {
    const request = http.get({ host: '127.0.0.1', port: server.address().port, path }, (response) => {
      console.log('client response', response.statusCode, 'reused:', request.reusedSocket);
      watch('client response', response, ['aborted', 'error', 'end', 'close']);
      response.on('data', () => path === '/part' && request.destroy());
    });
    watch('client request', request, ['socket', 'finish', 'close']);
    request.on('close', () => setTimeout(then, 20));
  };
  get('/whole', () => get('/part', () => server.close(() => console.log('closed'))));
});
