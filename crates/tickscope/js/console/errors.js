/**
 * A subclass that kept its parent's `name` still shows its own.
 * @param {string} stack
 * @param {import('./shapes.js').Subject} subject
 */
function withClassName(stack, { object, className }) {
  const name = String(object.name ?? className ?? 'Error');
  const leads =
    name.endsWith('Error') && stack.startsWith(name) && /^($|[:\n])/.test(stack.slice(name.length));
  if (!leads || className === null || className === name) return stack;
  return (className.includes(name) ? className : `${className} [${name}]`) + stack.slice(name.length);
}

/**
 * The stack, followed by whatever properties it doesn't already tell.
 * @param {import('./shapes.js').Subject} subject
 * @returns {import('./inspect.js').Shape}
 */
function errorShape(subject) {
  const { object: error, printer } = subject;
  const stack = String(error.stack || Error.prototype.toString.call(error));
  /** @param {string | symbol} key */
  const repeats = (key) =>
    (key === 'name' || key === 'message' || key === 'stack') && stack.includes(error[key]);
  const keys = printer.options.showHidden ? subject.keys : subject.keys.filter((key) => !repeats(key));
  if ('cause' in error && !keys.includes('cause')) keys.push('cause');
  if (Array.isArray(error.errors) && !keys.includes('errors')) keys.push('errors');

  const named = withClassName(stack, subject);
  const head = named.includes('\n    at ') ? named : `[${named}]`;
  return { head: head.replaceAll('\n', `\n${' '.repeat(printer.indent)}`), keys };
}

module.exports = { errorShape };
