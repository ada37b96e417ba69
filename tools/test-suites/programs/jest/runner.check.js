const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

it('passed: the configuration applies', () => expect(isSetUp).toBe(true));
it.skip('skipped: by name', () => {});
it.todo('skipped: todo');
it.each([[1, 2]])('passed: each %i', (a, b) => expect(a).toBeLessThan(b));
it.each`
  a    | b
  ${1} | ${2}
`('passed: a table $b', ({ a, b }) => expect(a).toBeLessThan(b));
it.failing('passed: expected to fail', () => expect(1).toBe(2));
it('passed: done', (done) => void setTimeout(done, 50));
it('failed: done with an error', (done) => void setTimeout(done, 50, new Error('no')));
it('failed: a throw in a timer', (done) => void setTimeout(() => done(expect(1).toBe(2))));
it('failed: a diff', () => expect({ a: 1 }).toEqual({ a: 2 }));
it('failed: too few assertions', () => expect.assertions(1));
it('failed: a time-out', () => sleep(200), 100);
it('passed: a snapshot', () => expect({ a: [1] }).toMatchSnapshot());
it('passed: an inline snapshot', () => expect('a').toMatchInlineSnapshot(`"a"`));
it('failed: another snapshot', () => expect('new').toMatchSnapshot());

it('passed: fake timers', async () => {
  jest.useFakeTimers({ now: 0 });
  const ring = jest.fn();
  sleep(3_600_000).then(ring);
  await jest.advanceTimersByTimeAsync(3_600_000);
  expect([ring.mock.calls.length, Date.now()]).toEqual([1, 3_600_000]);
  jest.useRealTimers();
});

it('flaky: two stubbed responses are taken to come in order', async () => {
  global.fetch = jest.fn(async (url) => url);
  expect(await Promise.race([fetch('/a'), fetch('/b')])).toBe('/a');
});

it('passed: a stubbed response beats a timer', async () => {
  global.fetch = jest.fn().mockResolvedValue('answer');
  expect(await Promise.race([fetch('/slow'), sleep(100)])).toBe('answer');
});

describe('hooks', () => {
  const seen = [];
  beforeAll(() => void seen.push('all'));
  beforeEach(() => void seen.push('each'));
  afterEach(() => void seen.push('after'));
  it('passed: the first', () => expect(seen).toEqual(['all', 'each']));
  it('passed: one that needs the first', () => expect(seen).toEqual(['all', 'each', 'after', 'each']));
});
