// A response may be held for any real time, so the browser's own time limits must run on the page's timers.

const { wrap } = require('./clock.js');

/** @type {WeakMap<XMLHttpRequest, number>} */
const limits = new WeakMap();

/** @type {WeakSet<object>} */
const timingOut = new WeakSet();

/** @param {XMLHttpRequest} request It ends as it would by its `timeout`: an abort, but for one event's type. */
function timeOut(request) {
  timingOut.add(request);
  request.abort();
  timingOut.delete(request);
}

/** @param {XMLHttpRequest} request A new one, since listeners are called in the order they were added. */
function renameAbort(request) {
  request.addEventListener('abort', (event) => {
    if (!timingOut.has(request)) return;
    event.stopImmediatePropagation();
    request.dispatchEvent(new ProgressEvent('timeout'));
  });
  return request;
}

/** The page's `setTimeout` must be the one that is held. */
function holdTimeouts() {
  const { setTimeout, clearTimeout } = window;
  const { prototype } = XMLHttpRequest;
  const { send } = prototype;
  prototype.constructor = globalThis.XMLHttpRequest = new Proxy(XMLHttpRequest, {
    construct: (target, args, derived) => renameAbort(Reflect.construct(target, args, derived)),
  });
  Object.defineProperty(prototype, 'timeout', {
    get() {
      return limits.get(this) ?? 0;
    },
    set(ms) {
      limits.set(this, ms >>> 0);
    },
  });
  prototype.send = wrap(send, (args, request) => {
    Reflect.apply(send, request, args);
    if (!request.timeout || request.readyState === request.DONE) return;
    const timer = setTimeout(() => timeOut(request), request.timeout);
    request.addEventListener('loadend', () => clearTimeout(timer), { once: true });
  });
  AbortSignal.timeout = wrap(AbortSignal.timeout, ([ms]) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(new DOMException('signal timed out', 'TimeoutError')), ms);
    return controller.signal;
  });
}

module.exports = { holdTimeouts };
