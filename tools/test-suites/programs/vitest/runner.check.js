import * as rates from './src/rate';

const __dirname = 'own';
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

it('passed: the configuration applies', () => expect([isSetUp, __VERSION__]).toEqual([true, '1.2']));
it('passed: a module is strict', () => expect(() => (Object.freeze({}).a = 1)).toThrow());
it('passed: a module may declare __dirname', () => expect(__dirname).toBe('own'));
it.skip('skipped: by name', () => {});
it.todo('skipped: todo');
it('skipped: from inside', ({ skip }) => skip());
it.each([1, 2])('passed: each %i', (n) => expect(n).toBeGreaterThan(0));
it.fails('passed: expected to fail', () => expect(1).toBe(2));
it('failed: a diff', () => expect({ a: 1 }).toEqual({ a: 2 }));
it('failed: too few assertions', () => expect.assertions(1));
it('failed: a time-out', () => sleep(200), 100);
it('passed: a snapshot', () => expect({ a: [1] }).toMatchSnapshot());
it('passed: an inline snapshot', () => expect('a').toMatchInlineSnapshot(`"a"`));
it('failed: another snapshot', () => expect('new').toMatchSnapshot());
it.extend({ port: ({}, use) => use(80) })('passed: a fixture', ({ port }) => expect(port).toBe(80));

it('passed: a spy on an export', () => {
  vi.spyOn(rates, 'rate').mockReturnValue(5);
  expect(rates.rate()).toBe(5);
});

it('passed: waitFor and poll', async () => {
  let isReady = false;
  sleep(120).then(() => (isReady = true));
  await vi.waitFor(() => expect(isReady).toBe(true));
  await expect.poll(() => isReady).toBe(true);
});

it('flaky: two stubbed responses are taken to come in order', async () => {
  vi.stubGlobal('fetch', vi.fn(async (url) => url));
  expect(await Promise.race([fetch('/a'), fetch('/b')])).toBe('/a');
});

it('passed: a stubbed response beats a timer', async () => {
  vi.stubGlobal('fetch', vi.fn().mockResolvedValue('answer'));
  expect(await Promise.race([fetch('/slow'), sleep(100)])).toBe('answer');
});

it('passed: a stub stays a spy', async () => {
  vi.spyOn(globalThis, 'fetch').mockResolvedValue('answer');
  expect(await fetch('/a')).toBe('answer');
  expect(fetch).toHaveBeenCalledWith('/a');
});

describe('a broken beforeAll', () => {
  beforeAll(() => Promise.reject(new Error('no database')));
  it('failed: with its error', () => {});
});

// React's `act` relies on it.
it('passed: fake timers leave `node:timers` alone', async () => {
  const { default: timers } = await import('node:timers');
  vi.useFakeTimers();
  await new Promise((done) => timers.setImmediate(done));
  vi.useRealTimers();
});
