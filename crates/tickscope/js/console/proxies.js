// Printing a proxy must not run its traps, and Boa doesn't tell a proxy's target. So the global `Proxy` notes it.

const NativeProxy = require('native:inspect').nativeProxy();

/** @type {WeakMap<object, object[]>} Each proxy's target and handler; neither once it is revoked. */
const parts = new WeakMap();
const { revocable } = NativeProxy;

const Proxy = new NativeProxy(NativeProxy, {
  construct(_, [target, handler]) {
    const proxy = new NativeProxy(target, handler);
    parts.set(proxy, [target, handler]);
    return proxy;
  },
});

Proxy.revocable = (/** @type {any} */ target, /** @type {ProxyHandler<any>} */ handler) => {
  const { proxy, revoke } = revocable(target, handler);
  parts.set(proxy, [target, handler]);
  return {
    proxy,
    revoke() {
      parts.set(proxy, []);
      revoke();
    },
  };
};

/**
 * Undefined for a proxy that the global didn't make.
 * @param {object} proxy
 * @param {object} receiver
 * @param {import('./inspect.js').Printer} printer
 */
function printProxy(proxy, receiver, printer) {
  const pair = parts.get(proxy);
  if (!pair) return undefined;
  if (pair.length === 0) return printer.paint('<Revoked Proxy>', 'special');
  if (!printer.options.showProxy) {
    const text = printer.object(pair[0], receiver);
    return require('../hosts/profile.js').inspect.namesProxies ? `Proxy(${text})` : text;
  }
  const level = printer.path.push(proxy) - 1;
  const entries = pair.map((part) => printer.nested(part));
  printer.path.pop();
  return printer.join('Proxy [', entries, ']', level);
}

module.exports = { Proxy, printProxy };
