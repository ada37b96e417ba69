const { price } = require('@/price');
const { save } = require('./src/store');
const { who } = require('./src/who');

jest.mock('./src/rate', () => ({ rate: () => 10 }));
jest.mock('./src/store').mock('./src/who');

test('passed: a hoisted factory', () => {
  expect([price(3), jest.requireActual('./src/rate').rate()]).toEqual([30, 2]);
});

test('passed: without a factory, __mocks__ or spies stand in', () => {
  expect([who, save()]).toEqual(['the manual mock', undefined]);
  expect(save).toHaveBeenCalledTimes(1);
});

test('passed: doMock applies to modules that load afresh', () => {
  jest.resetModules();
  jest.doMock('./src/rate', () => ({ rate: () => 7 }));
  expect(require('./src/price').price(1)).toBe(7);
});
