// in: node node26
// `fetch` reaches a server of the same program: a redirect, a compressed body, a Latin-1 header and a broken reply.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';

const server = createServer(async (request, response) => {
  if (request.url === '/old') return response.writeHead(307, { location: '/new' }).end();
  if (request.url === '/broken') return response.write('half', () => setTimeout(() => response.destroy(), 20));
  const body = `${request.method} ${request.headers['x-name']} ${(await request.toArray()).join('')}`;
  response.writeHead(201, 'Made', { 'content-encoding': 'gzip', 'set-cookie': ['a=1', 'b=2'] }).end(gzipSync(body));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${server.address().port}`;

const response = await fetch(`${origin}/old`, { method: 'POST', body: 'text', headers: { 'x-name': 'café' } });
console.log(response.status, response.statusText, response.redirected, response.headers.getSetCookie().join());
console.log(await response.text());
await (await fetch(`${origin}/broken`)).text().catch((error) => console.log(error.message));
server.close();
