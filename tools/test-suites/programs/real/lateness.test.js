const assert = require('node:assert');
const files = require('node:fs/promises');
const { it } = require('node:test');
const { runInThisContext } = require('node:vm');

const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

/** Whether `work` ends before a timer of `limit` does. */
async function isWithin(limit, work) {
  const [limited, done] = [sleep(limit), work()];
  const isFirst = await Promise.race([done.then(() => true), limited]);
  await Promise.all([limited, done]);
  return isFirst;
}

const chain = (count, ms) => async () => {
  for (let index = 0; index < count; index++) await sleep(ms);
};

const ticks = (count, ms) => () =>
  new Promise((done) => {
    const timer = setInterval(() => --count || done(clearInterval(timer)), ms);
  });

it('flaky: late timers use up more than a stall does', async () => assert(await isWithin(325, chain(24, 10))));

it('flaky: so do the late ticks of an interval', async () => assert(await isWithin(315, ticks(24, 10))));

it('flaky: late timers and a stall use up a margin together', async () => assert(await isWithin(310, chain(8, 30))));

it('flaky: a file is opened before a timer, while other I/O goes on', async () => {
  const opening = files.open(__filename).then((file) => file.close());
  await files.stat(__filename);
  assert(await isWithin(75, () => opening));
});

it('flaky: a package measures a sleep', async () => {
  const read = runInThisContext('() => Date.now()', { filename: '/node_modules/stopwatch/index.js' });
  const began = read();
  await new Promise((done) => setTimeout(done, 70));
  assert(read() - began >= 70);
});

it('flaky: two long timers fire nearly together', async () => {
  let hasFired = false;
  const first = new Promise((done) => setTimeout(done, 150)).then(() => sleep(20));
  const second = new Promise((done) => setTimeout(done, 150)).then(() => (hasFired = true));
  const wasTogether = await first.then(() => hasFired);
  await second;
  assert(wasTogether);
});

it('passed: a margin is wider than both', async () => assert(await isWithin(220, chain(3, 40))));

it('passed: late timers keep their order', async () => {
  const order = [];
  await Promise.all([10, 10, 11, 12].map((ms, index) => sleep(ms).then(() => order.push(index))));
  assert(order.indexOf(0) < order.indexOf(1));
});

it("passed: the clock is never behind a package's reading", async () => {
  const read = runInThisContext('() => Date.now()', { filename: '/node_modules/stopwatch/index.js' });
  const first = Date.now();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
  const second = read();
  assert(first <= second && second <= Date.now());
  await sleep(10);
  assert(read() <= Date.now() && Date.now() - second >= 9);
});
