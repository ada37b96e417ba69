const { save } = require('./src/store');

jest.mock('./src/store');

test('flaky: a mocked function answers out of order', async () => {
  save.mockImplementation(async (key) => key);
  expect(await Promise.race([save('a'), save('b')])).toBe('a');
});
