const assert = require('node:assert');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { it } = require('node:test');
const timers = require('node:timers');
const { setTimeout: sleep } = require('node:timers/promises');
const { Worker } = require('node:worker_threads');

async function outputBy(event) {
  const [child, chunks] = [spawn('sh', ['-c', 'printf a; sleep 0.01; printf b; sleep 0.01']), []];
  child.stdout.on('data', (chunk) => chunks.push(chunk));
  await once(child, event);
  return chunks.join('');
}

it("flaky: a child's output is whole at its exit", async () => assert.equal(await outputBy('exit'), 'ab'));

it("passed: a child's output is whole once its pipes close", async () => assert.equal(await outputBy('close'), 'ab'));

it('flaky: a child is still there to be written to', async () => {
  const child = spawn('sleep', ['0.03']);
  child.stdin.on('error', () => {});
  assert.ifError(await new Promise((done) => child.stdin.write('a', done)));
});

async function echo(test) {
  const code = "const port = require('node:worker_threads').parentPort; port.on('message', (it) => port.postMessage(it))";
  const [worker, heard] = [new Worker(code, { eval: true }), []];
  test.after(() => worker.terminate());
  worker.postMessage(0);
  await once(worker, 'message');
  worker.on('message', (it) => heard.push(it));
  return { worker, heard };
}

it('flaky: a running worker answers within a sleep', async (test) => {
  const { worker, heard } = await echo(test);
  worker.postMessage(1);
  await sleep(80);
  assert.deepEqual(heard, [1]);
});

it("passed: a worker's messages keep their order", async (test) => {
  const { worker, heard } = await echo(test);
  [1, 2, 3].forEach((it) => worker.postMessage(it));
  while (heard.length < 3) await once(worker, 'message');
  assert.deepEqual(heard, [1, 2, 3]);
});

function watched(test) {
  const [folder, changes] = [fs.mkdtempSync(join(tmpdir(), 'arrivals-')), []];
  const watcher = fs.watch(folder, (change) => changes.push(change));
  test.after(() => (watcher.close(), fs.rmSync(folder, { recursive: true })));
  fs.mkdirSync(join(folder, 'a'));
  return { watcher, changes };
}

it('flaky: a watcher hears of a change within a sleep', async (test) => {
  const { changes } = watched(test);
  await sleep(80);
  assert.equal(changes.length, 1);
});

it('passed: a watcher that is closed hears no more', async (test) => {
  const { watcher, changes } = watched(test);
  await sleep(20);
  watcher.close();
  const { length } = changes;
  await sleep(150);
  assert.equal(changes.length, length);
});

it("flaky: an answer comes within a socket's limit", async (test) => {
  const server = net.createServer((socket) => socket.on('error', () => {}).end('a'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = net.connect(server.address().port, '127.0.0.1');
  test.after(() => (client.destroy(), server.close()));
  client.setTimeout(200, () => client.destroy(new Error('silent')));
  await once(client, 'data');
});

it("flaky: an immediate goes before a timer of `node:timers`", async () => {
  await sleep(1);
  const first = (name, set) => new Promise((done) => set(() => done(name)));
  const timer = first('timer', (then) => timers.setTimeout(then, 30));
  assert.equal(await Promise.race([timer, first('immediate', (then) => setImmediate(setImmediate, then))]), 'immediate');
});

async function writeAndWatch(test, write) {
  const file = join(fs.mkdtempSync(join(tmpdir(), 'arrivals-')), 'lock');
  const seen = { isWritten: false, isEarly: false };
  const poll = setInterval(() => (seen.isEarly ||= !seen.isWritten && fs.existsSync(file)), 70);
  test.after(() => (clearInterval(poll), fs.rmSync(join(file, '..'), { recursive: true })));
  await write(file);
  seen.isWritten = true;
  return { ...seen, file };
}

it('flaky: no one sees a folder before its promise resolves', async (test) =>
  assert(!(await writeAndWatch(test, (file) => fs.promises.mkdir(file))).isEarly));

it('flaky: no one sees a folder before its callback', async (test) =>
  assert(!(await writeAndWatch(test, (file) => new Promise((done) => fs.mkdir(file, done)))).isEarly));

it('passed: a folder is there once its promise resolves', async (test) =>
  assert(fs.existsSync((await writeAndWatch(test, (file) => fs.promises.mkdir(file))).file)));

it("passed: the clock is never behind a worker's", async (test) => {
  const code = "const port = require('node:worker_threads').parentPort; port.on('message', () => port.postMessage(Date.now()))";
  const worker = new Worker(code, { eval: true });
  test.after(() => worker.terminate());
  const ask = async () => (worker.postMessage(0), (await once(worker, 'message'))[0]);
  await ask();
  const before = Date.now();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
  const theirs = await ask();
  assert(before - 1 <= theirs && theirs <= Date.now());
});
