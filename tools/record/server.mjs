// The site that a browser loads a fixture from: its page, its routes and the files beside it.
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, dirname, extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { compileTypeScript } from './fixture.mjs';
import { millis, router } from './scenario.mjs';

/** @import { Fixture } from './fixture.mjs' */

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
};

/**
 * Serves one run of a fixture on a free local port.
 * @param {Fixture} fixture
 */
export async function serve(fixture) {
  const replyTo = router(fixture.scenario.route);
  const server = createServer(async (request, response) => {
    /** @type {(status: number, type: string, body: string | Buffer) => void} */
    const send = (status, type, body) =>
      void response
        .writeHead(status, { 'content-type': type === 'application/json' ? type : `${type}; charset=utf-8` })
        .end(body);

    const { method = 'GET', url = '/' } = request;
    if (url === '/') return send(200, 'text/html', pageFor(fixture));

    const reply = replyTo(method, url);
    if (reply) {
      await sleep(millis(reply.latency));
      // A browser retries when a connection just closes, which would use up the next reply.
      if (reply.fail)
        return void request.socket.end('HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n');
      const status = reply.status ?? 200;
      if ('json' in reply) return send(status, 'application/json', JSON.stringify(reply.json));
      return send(status, 'text/plain', reply.text ?? '');
    }

    const file = join(dirname(fixture.file), new URL(url, 'http://localhost').pathname);
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return send(404, 'text/plain', '');
    if (extname(file) === '.ts')
      return send(200, 'text/javascript', compileTypeScript(readFileSync(file, 'utf8')));
    send(200, CONTENT_TYPES[extname(file)] ?? 'text/plain', readFileSync(file));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}/`, close: () => server.close().closeAllConnections() };
}

/** @param {Fixture} fixture */
function pageFor({ file, source, kind }) {
  if (kind === 'page') return source;
  // A classic script is inline, so that no load task stands between the parser and its first line.
  const script =
    kind === 'module'
      ? `<script type="module" src="${basename(file)}"></script>`
      : `<script>${source}\n</script>`;
  return `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body>${script}`;
}
