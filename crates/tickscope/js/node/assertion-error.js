// DEVIATION: a message that compares long values shows every line, where Node's skips some and marks the column.

const { inspect } = require('../console/inspect.js');

/** @param {unknown} value */
const show = (value) =>
  inspect(value, { compact: false, depth: 1000, maxArrayLength: null, sorted: true, customInspect: false });

/** The lines of both, with those that differ marked. @param {string[]} actual @param {string[]} expected */
function difference(actual, expected) {
  const lines = [];
  /** @type {string[]} */
  let missing = [];
  for (let i = 0; i < Math.max(actual.length, expected.length); i++) {
    const left = Math.max(actual.length, expected.length) - i;
    const [a, b] = [actual, expected].map((side) =>
      left === 1 ? side.at(-1) : i < side.length - 1 ? side[i] : undefined,
    );
    if (a !== undefined && b !== undefined && a.replace(/,$/, '') === b.replace(/,$/, '')) {
      lines.push(...missing, `  ${a.length > b.length ? a : b}`);
      missing = [];
    } else {
      if (a !== undefined) lines.push(`+ ${a}`);
      if (b !== undefined) missing.push(`- ${b}`);
    }
  }
  return [...lines, ...missing].join('\n');
}

/** @param {string} heading @param {unknown} actual @param {unknown} expected */
function unequal(heading, actual, expected) {
  const [a, b] = [show(actual), show(expected)];
  if (a === b) return `Values have same structure but are not reference-equal:\n\n${a}\n`;
  if (a.length + b.length <= 12 && Object(actual) !== actual && Object(expected) !== expected)
    return `${heading}\n\n${a} !== ${b}\n`;
  return `${heading}\n+ actual - expected\n\n${difference(a.split('\n'), b.split('\n'))}${require('../hosts/profile.js').node?.afterDifference}`;
}

/** @param {string} heading @param {unknown} value */
function alike(heading, value) {
  const text = show(value);
  return text.includes('\n')
    ? `${heading}\n\n${text}\n`
    : `${heading}${text.length > 5 ? '\n\n' : ' '}${text}`;
}

/** @type {Record<string, ((actual: unknown, expected: unknown) => string) | undefined>} */
const MESSAGES = {
  strictEqual: (a, b) => unequal('Expected values to be strictly equal:', a, b),
  deepStrictEqual: (a, b) => unequal('Expected values to be strictly deep-equal:', a, b),
  deepEqual: (a, b) =>
    `Expected values to be loosely deep-equal:\n\n${show(a)}\n\nshould loosely deep-equal\n\n${show(b)}`,
  notStrictEqual: (a) => alike('Expected "actual" to be strictly unequal to:', a),
  notDeepStrictEqual: (a) => alike('Expected "actual" not to be strictly deep-equal to:', a),
  notDeepEqual: (a) => `Expected "actual" not to be loosely deep-equal to:\n\n${show(a)}`,
};

class AssertionError extends Error {
  /** @param {{ message?: unknown, actual?: unknown, expected?: unknown, operator?: string, fallback?: string }} details */
  constructor({ message, actual, expected, operator = '', fallback }) {
    super(
      String(
        message ??
          fallback ??
          MESSAGES[operator]?.(actual, expected) ??
          `${show(actual)} ${operator} ${show(expected)}`,
      ),
    );
    Object.assign(this, {
      generatedMessage: message === undefined,
      code: 'ERR_ASSERTION',
      actual,
      expected,
      operator,
    });
    this.stack = this.stack?.replace(/^\w+/, 'AssertionError [ERR_ASSERTION]');
  }

  /** @override */
  toString() {
    return `${this.name} [ERR_ASSERTION]: ${this.message}`;
  }
}
Object.defineProperty(AssertionError.prototype, 'name', {
  value: 'AssertionError',
  writable: true,
  configurable: true,
});

module.exports = { AssertionError, show };
