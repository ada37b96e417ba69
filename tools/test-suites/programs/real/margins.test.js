const assert = require('node:assert');
const { once } = require('node:events');
const net = require('node:net');
const { it } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');

it('flaky: two time stamps differ', () => {
  const first = Date.now();
  for (const end = process.hrtime.bigint() + 1_100_000n; process.hrtime.bigint() < end; );
  assert.notEqual(Date.now(), first);
});

it('passed: time stamps differ after a sleep', async () => {
  const first = Date.now();
  await sleep(3);
  assert.notEqual(Date.now(), first);
});

/** The chunks that a client reads from a server that writes twice. */
async function chunks() {
  const server = net.createServer((socket) => socket.write('a', () => sleep(70).then(() => socket.end('b'))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const [client, read] = [net.connect(server.address().port, '127.0.0.1'), []];
  await once(client.on('data', (chunk) => read.push(`${chunk}`)), 'close');
  server.close();
  return read;
}

it('flaky: each write is one chunk', async () => assert.deepEqual(await chunks(), ['a', 'b']));

it('passed: all of the writes arrive', async () => assert.equal((await chunks()).join(''), 'ab'));
