import { expect, it } from 'vitest';

const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

/** Each query makes another module. */
function load(name) {
  const module = { isLoaded: false };
  module.loading = import(/* @vite-ignore */ `../lazy.js?${name}`).then(() => (module.isLoaded = true));
  return module;
}

it('passed: a module is waited for', async () => {
  const module = load('waited');
  await module.loading;
  expect(module.isLoaded).toBe(true);
});

it('flaky: a module loads within a sleep', async () => {
  const module = load('slept');
  await sleep(250);
  const { isLoaded } = module;
  await module.loading;
  expect(isLoaded).toBe(true);
});

it('passed: a module loads within a longer sleep than one may take', async () => {
  const module = load('slept-long');
  await sleep(600);
  expect(module.isLoaded).toBe(true);
});
