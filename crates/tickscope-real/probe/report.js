// Sends records to tickscope as they are made, so that those of a worker or of a page that has been left aren't lost.

/** `BINDING` of `src/browser/chromium/events.rs`. A passive tab has none, and keeps its records until it is asked. */
const BINDING = '__tickscopeReport';
/** @type {((text: string) => void) | undefined} */
const send = Reflect.get(globalThis, BINDING);
Reflect.deleteProperty(globalThis, BINDING);

const { stringify } = JSON;
const { timeOrigin } = performance;
const realNow = performance.now.bind(performance);

/** @type {string[]} */
const kept = [];

/** @param {object} record `Record` of `src/output.rs`, without its time. */
function report(record) {
  const text = stringify({ ...record, at: timeOrigin + realNow() }, (_, value) =>
    typeof value === 'string' ? value.toWellFormed() : value,
  );
  if (send) send(text);
  else kept[kept.length] = text;
}

/** @param {boolean} isBlocked */
const reportBlocked = (isBlocked) => send?.(isBlocked ? 'blocked' : 'unblocked');

module.exports = { report, reportBlocked, realNow, isStreaming: !!send, takeKept: () => kept.splice(0) };
