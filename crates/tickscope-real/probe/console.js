// Records what the page prints and how it fails.

const { isStreaming, report } = require('./report.js');
const { describe } = require('./source.js');

const METHODS = /** @type {const} */ ([
  'log',
  'info',
  'debug',
  'warn',
  'error',
  'dir',
  'dirxml',
  'table',
  'count',
  'countReset',
  'group',
  'groupCollapsed',
  'groupEnd',
  'time',
  'timeLog',
  'timeEnd',
]);
/** A loop that prints for ever must not fill tickscope's memory. */
const MOST_CALLS = 100_000;
const later = setTimeout.bind(globalThis);

let calls = 0;
/** @type {{ event: Event, record: object }[]} A later listener may yet handle them. */
const undecided = [];

function reportFailures() {
  for (const { event, record } of undecided.splice(0)) if (!event.defaultPrevented) report(record);
}

/** @type {(event: Event, kind: string, value: unknown, fallback: string) => void} */
function fail(event, kind, value, fallback) {
  if (!event.isTrusted) return;
  const stack = value instanceof Error && typeof value.stack === 'string' ? value.stack : '';
  const isInspected = Object(value) === value && !(value instanceof Error);
  const record = { kind, value: describe(value), isInspected, stack: `${stack}\n${fallback}` };
  undecided.push({ event, record });
  if (isStreaming) later(reportFailures);
}

for (const method of METHODS) {
  console[method] = (/** @type {unknown[]} */ ...values) => {
    if (++calls <= MOST_CALLS) report({ kind: 'call', method, values: values.map(describe) });
    if (calls === MOST_CALLS + 1) report({ kind: 'overflow' });
  };
}
console.assert = (condition, ...values) => {
  if (!condition && ++calls <= MOST_CALLS)
    report({ kind: 'assertion', values: values.map(describe), stack: new Error().stack });
};
// A worker's error comes to its page, unless it is handled on the way.
if (typeof document === 'object') {
  addEventListener('error', (event) => {
    const { error, message, filename, lineno, colno } = event;
    const thrown = error ?? `${message}`.replace(/^Uncaught /, '');
    fail(event, 'uncaught', thrown, `    at ${filename}:${lineno}:${colno}`);
  });
}
addEventListener('unhandledrejection', (event) => fail(event, 'rejection', event.reason, ''));

module.exports = { reportFailures };
