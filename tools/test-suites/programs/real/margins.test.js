const assert = require('node:assert');
const { spawn } = require('node:child_process');
const { subtle } = require('node:crypto');
const { once } = require('node:events');
const { stat } = require('node:fs/promises');
const http = require('node:http');
const net = require('node:net');
const { it } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const { Worker } = require('node:worker_threads');

it('flaky: two time stamps differ', () => {
  const first = Date.now();
  for (const end = process.hrtime.bigint() + 1_100_000n; process.hrtime.bigint() < end; );
  assert.notEqual(Date.now(), first);
});

it('flaky: two fine time stamps are less than a millisecond apart', () => {
  const first = performance.now();
  for (const end = process.hrtime.bigint() + 1_100_000n; process.hrtime.bigint() < end; );
  assert(performance.now() - first < 1);
});

it('passed: time stamps differ after a sleep', async () => {
  const first = Date.now();
  await sleep(3);
  assert.notEqual(Date.now(), first);
});

it('flaky: a later time stamp differs after a sleep of 1 ms', async () => {
  const first = Date.now();
  await sleep(1);
  Date.now();
  for (const end = process.hrtime.bigint() + 1_100_000n; process.hrtime.bigint() < end; );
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

/** @param {number} ms @param {Promise<unknown>} work */
async function isDoneAfter(ms, work) {
  let isDone = false;
  const done = work.then(() => (isDone = true));
  await sleep(ms);
  const wasDone = isDone;
  await done;
  return wasDone;
}

const child = () => once(spawn('sleep', ['0.05']), 'exit');
const worker = () => once(new Worker('process.exitCode = process.env.NODE_OPTIONS ? 1 : 0', { eval: true }), 'exit');

it('flaky: a file is read within a long sleep', async () => assert(await isDoneAfter(200, stat(__filename))));

it('passed: a file is read within a longer one than I/O takes', async () => assert(await isDoneAfter(450, stat(__filename))));

it('flaky: a digest is made within a sleep', async () => assert(await isDoneAfter(60, subtle.digest('SHA-1', Buffer.of(1)))));

it('flaky: a child ends within a sleep', async () => assert(await isDoneAfter(300, child())));

it('passed: a child is waited for', async () => assert.deepEqual(await child(), [0, null]));

it('flaky: a worker ends within a sleep', async () => assert(await isDoneAfter(300, worker())));

it('passed: a worker is waited for', async () => assert.deepEqual(await worker(), [0]));

it('flaky: nothing takes 20 ms', () => {
  const began = process.hrtime.bigint();
  assert(process.hrtime.bigint() - began < 20_000_000n);
});

it('flaky: it ends within a tight limit', { timeout: 40 }, () => sleep(2).then(() => sleep(2)));

it('flaky: a request arrives within a sleep', async (test) => {
  const server = http.createServer((_, response) => response.end());
  test.after(() => server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const arrival = once(server, 'request');
  http.get({ host: '127.0.0.1', port: server.address().port, agent: false }).on('response', (it) => it.resume());
  assert(await isDoneAfter(250, arrival));
});

/** @param {number} ms */
function work(ms) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  return new Promise((done) => setImmediate(() => setImmediate(done)));
}

it('flaky: work ends before a signal does', async () => {
  const signal = AbortSignal.timeout(40);
  await work(0);
  assert(!signal.aborted);
});

it('flaky: work nearly uses up a long timer', async () => {
  await sleep(1);
  let isLate = false;
  const timer = setTimeout(() => (isLate = true), 150);
  await work(115);
  clearTimeout(timer);
  assert(!isLate);
});

it('passed: work leaves much of a long timer', async () => {
  let isLate = false;
  const timer = setTimeout(() => (isLate = true), 250);
  await work(115);
  clearTimeout(timer);
  assert(!isLate);
});

it('flaky: work that a long timer begins ends before the next timer', async () => {
  let isDone = false;
  setTimeout(() => setImmediate(() => (isDone = true)), 150);
  await new Promise((done) => setTimeout(done, 180));
  assert(isDone);
});

it('passed: that timer itself fires first', async () => {
  let isDone = false;
  setTimeout(() => (isDone = true), 150);
  await new Promise((done) => setTimeout(done, 180));
  assert(isDone);
});

it('flaky: a file is read within a sleep, after many readings of the clock and of chance', async () => {
  for (let round = 0; round < 500; round++) Date.now(), Math.random();
  assert(await isDoneAfter(80, stat(__filename)));
});

it('passed: stacks are slow to format, and the margin is wider than a stall', async (test) => {
  const { prepareStackTrace } = Error;
  test.after(() => (Error.prepareStackTrace = prepareStackTrace));
  Error.prepareStackTrace = (error) => (Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200), `${error}`);
  const began = performance.now();
  assert(performance.now() - began < 150);
});
