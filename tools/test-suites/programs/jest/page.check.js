/** @jest-environment jsdom */

test('passed: a comment chooses the environment', () => {
  document.body.innerHTML = '<button>Save</button>';
  const saved = jest.fn();
  document.querySelector('button').addEventListener('click', saved);
  document.querySelector('button').click();
  expect(saved).toHaveBeenCalledTimes(1);
});
