// Keeps what the page prints and how it fails, without queueing any task.

const { ending } = require('../../tickscope/js/scenario/ending.js');
const { sourceOf } = require('./source.js');

const PRINTING = /** @type {const} */ ([
  'log',
  'info',
  'debug',
  'dir',
  'dirxml',
  'table',
  'count',
  'countReset',
  'group',
  'groupCollapsed',
  'groupEnd',
  'timeLog',
  'timeEnd',
]);

/** @type {{ method: string, values: { source: string | null, text: string }[] }[]} */
const calls = [];
/** @type {{ event?: Event, message: string }[]} */
const failures = [];

/** @param {unknown} value */
function textOf(value) {
  try {
    return String(value);
  } catch {
    return '[object]';
  }
}

/** @param {unknown} value */
function freeze(value) {
  const source = sourceOf(value);
  return { source, text: source === null ? textOf(value) : '' };
}

for (const method of PRINTING) {
  console[method] = (/** @type {unknown[]} */ ...values) => {
    calls[calls.length] = { method, values: values.map(freeze) };
  };
}
console.assert = (condition, ...values) => {
  if (!condition) failures.push({ message: ['Assertion failed', ...values.map(textOf)].join(' ') });
};
addEventListener('error', (event) => {
  if (event.isTrusted) failures.push({ event, message: event.message });
});
addEventListener('unhandledrejection', (event) => {
  if (event.isTrusted) failures.push({ event, message: `Uncaught (in promise) ${textOf(event.reason)}` });
});

/** @param {number[]} numbers What `Math.random` is to give first. */
function fixChance(numbers) {
  const { random } = Math;
  let drawn = 0;
  Math.random = () => numbers[drawn++] ?? random();
}

/** `Sighting` of `src/stage/sighting.rs`. */
function sighting() {
  const isRecased = (/** @type {Element} */ element) => getComputedStyle(element).textTransform !== 'none';
  return {
    calls,
    failures: failures
      .filter(({ event }) => !event?.defaultPrevented)
      .map(({ event, message }) => ({ message, isAssertion: !event })),
    ending: ending(document, location.href),
    isRecased: [...document.querySelectorAll('*')].some(isRecased),
  };
}

module.exports = { fixChance, sighting, countCalls: () => calls.length };
