const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const frame = () => new Promise((done) => requestAnimationFrame(done));

it('flaky: two frames come within a sleep', async () => {
  const slept = sleep(70).then(() => 'sleep');
  await frame();
  expect(await Promise.race([slept, frame().then(() => 'frames')])).toBe('frames');
});

it('flaky: no frame comes before a short sleep ends', async () => {
  await sleep(40);
  const painted = frame().then(() => 'frame');
  expect(await Promise.race([painted, sleep(1).then(() => 'sleep')])).toBe('sleep');
});

it('passed: frames keep their order', async () => {
  const order = [];
  await Promise.all([1, 2].map((it) => frame().then(() => order.push(it))));
  expect(order).toEqual([1, 2]);
});
