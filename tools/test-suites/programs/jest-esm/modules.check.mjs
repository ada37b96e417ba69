import { expect, jest, test } from '@jest/globals';
import summary, { add, count, path, ready, settings } from './src/counter.mjs';
import { retries } from './src/settings.cjs';

test('passed: bindings are live, through a cycle too', () => {
  expect(add()).toBeUndefined();
  expect([count, summary()]).toEqual([2, '{"count":2,"renamed":"km"}']);
});

test('passed: re-exports, CommonJS and top-level await', () => {
  expect([ready, retries, settings, path.basename(import.meta.url)]).toEqual([true, 3, { retries: 3 }, 'modules.check.mjs']);
});

test('passed: a mock stands in for later imports', async () => {
  jest.resetModules();
  jest.unstable_mockModule('./src/describe.mjs', () => ({ describe: () => 'mocked' }));
  const fresh = await import('./src/counter.mjs');
  expect([fresh.count, fresh.default()]).toEqual([0, 'mocked']);
});

test('failed: a missing module', () => import('./src/nothing.mjs'));
