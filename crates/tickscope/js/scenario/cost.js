// A scenario's `[cost]` table: calls that take virtual time.

const { spend } = require('native:loop');

/**
 * @param {string} path Such as `localStorage.setItem`. It may name a getter or setter.
 * @param {number} milliseconds
 * @returns {boolean} Whether there is such a function.
 */
function charge(path, milliseconds) {
  const names = path.split('.');
  const name = /** @type {string} */ (names.pop());
  let owner = names.reduce((object, key) => object?.[key], /** @type {any} */ (globalThis));
  while (owner && !Object.hasOwn(owner, name)) owner = Object.getPrototypeOf(owner);
  if (!owner) return false;

  /** @param {any} original */
  const charged = (original) =>
    original &&
    new Proxy(original, {
      apply(target, self, args) {
        spend(milliseconds);
        return Reflect.apply(target, self, args);
      },
    });
  const { get, set } = Object.getOwnPropertyDescriptor(owner, name) ?? {};
  if ((get || set) && owner !== globalThis)
    Object.defineProperty(owner, name, { get: charged(get), set: charged(set) });
  else if (typeof owner[name] === 'function') owner[name] = charged(owner[name]);
  else return false;
  return true;
}

module.exports = { charge };
