// @vitest-environment jsdom

it('passed: a frame ends with its window', () => {
  requestAnimationFrame(() => window.name);
});
