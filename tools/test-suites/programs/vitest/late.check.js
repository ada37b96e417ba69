import { find, load } from './src/store';

vi.mock('./src/store', () => ({ load: async (key) => key, find: vi.fn() }));

it('flaky: a mocked function answers out of order', async () => {
  expect(await Promise.race([load('a'), load('b')])).toBe('a');
});

it('flaky: so does a spy', async () => {
  find.mockResolvedValueOnce('a').mockResolvedValueOnce('b');
  expect(await Promise.race([find(), find()])).toBe('a');
});

it('flaky: a timer outlives the file', () => {
  setTimeout(() => null.x, 20);
});
