import price, { calls, currency } from '@/price';
import { expect, it, vi } from 'vitest';
import { Store } from './src/store';
import { who } from './src/who';

const { rate } = vi.hoisted(() => ({ rate: () => 10 }));
vi.mock(import('./src/rate'), async (original) => ({ ...(await original()), rate }));
vi.mock('./src/store');
vi.mock('./src/who');

it('passed: a hoisted factory replaces part of a module', () => {
  expect([price(3), calls, currency]).toEqual([30, 1, 'EUR']);
});

it('passed: without a factory, __mocks__ or spies stand in', () => {
  expect([who, new Store().save()]).toEqual(['the manual mock', undefined]);
  expect(Store).toHaveBeenCalledOnce();
});

it('passed: doMock applies to modules that load afresh', async () => {
  vi.resetModules();
  vi.doMock('./src/rate', () => ({ rate: () => 7 }));
  const fresh = await import('./src/price');
  expect([fresh.calls, fresh.default(1)]).toEqual([0, 7]);
  expect((await vi.importActual('./src/rate')).rate()).toBe(2);
});
