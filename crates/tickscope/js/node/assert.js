// https://nodejs.org/docs/latest-v20.x/api/assert.html

const { defineLazily } = require('./lazy.js');

/** @typedef {(actual: any, expected: any) => boolean} Test */

/** @param {unknown} value */
const show = (value) => require('./assertion-error.js').show(value);

/**
 * @param {string} operator @param {unknown} actual @param {unknown} expected @param {unknown} message
 * @param {string} [fallback] The message to give if the program gave none.
 * @returns {never}
 */
function failWith(operator, actual, expected, message, fallback) {
  if (message instanceof Error) throw message;
  throw new (require('./assertion-error.js').AssertionError)({
    operator,
    actual,
    expected,
    message,
    fallback,
  });
}

/** @param {string} operator @param {Test} test @returns {(actual: unknown, expected: unknown, message?: unknown) => void} */
const comparing = (operator, test) => (actual, expected, message) => {
  if (!test(actual, expected)) failWith(operator, actual, expected, message);
};
/** @param {Test} test @returns {Test} */
const not = (test) => (actual, expected) => !test(actual, expected);
/** @type {Test} */
// oxlint-disable-next-line eqeqeq
const loose = (a, b) => a == b || Object.is(a, b);
/** @type {Test} */
const deepLoose = (a, b) => require('./deep-equal.js').deepEqual(a, b, false);
/** @type {Test} */
const deepStrict = (a, b) => require('./deep-equal.js').deepEqual(a, b, true);

/** @param {string} operator @param {string} complaint @returns {(text: string, pattern: RegExp, message?: unknown) => void} */
const matching = (operator, complaint) => (text, pattern, message) => {
  if (typeof text === 'string' && text.search(pattern) >= 0 === (operator === 'match')) return;
  failWith(
    operator,
    text,
    pattern,
    message,
    `The input ${complaint} the regular expression ${pattern}. Input:\n\n${show(text)}\n`,
  );
};

/** Whether a thrown value is of the class, matches the pattern, passes the test or has the properties. @type {Test} */
function fits(error, expected) {
  if (expected instanceof RegExp) return String(error).search(expected) >= 0;
  if (typeof expected === 'function') {
    if (expected.prototype && error instanceof expected) return true;
    return expected !== Error && !(expected.prototype instanceof Error) && expected.call({}, error) === true;
  }
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  return keys.every((key) => {
    const [found, wanted] = [error?.[key], expected[key]];
    return typeof found === 'string' && wanted instanceof RegExp
      ? fits(found, wanted)
      : deepStrict(found, wanted);
  });
}

/** @param {Function} block @returns {unknown[]} What it threw, if anything. */
function thrownBy(block) {
  require('./errors.js').checkType(block, 'function', 'fn');
  try {
    block();
    return [];
  } catch (error) {
    return [error];
  }
}

/** @param {any} subject A promise, or a function that returns one. @returns {Promise<unknown[]>} */
async function rejectionOf(subject) {
  const promise = typeof subject === 'function' ? subject() : subject;
  if (typeof promise?.then !== 'function')
    throw require('./errors.js').wrongType('promiseFn', 'an instance of Promise', promise);
  try {
    await promise;
    return [];
  } catch (error) {
    return [error];
  }
}

/** @param {string} operator @param {string} noun @param {unknown[]} thrown @param {any[]} rest What is expected, a message, or both. */
function requireError(operator, noun, thrown, rest) {
  const [expected, message] = typeof rest[0] === 'string' ? [undefined, rest[0]] : rest;
  if (thrown.length === 0) {
    const details = `${expected?.name ? ` (${expected.name})` : ''}${message ? `: ${message}` : '.'}`;
    failWith(operator, undefined, expected, `Missing expected ${noun}${details}`);
  }
  if (!expected || fits(thrown[0], expected)) return;
  failWith(
    operator,
    thrown[0],
    expected,
    message,
    `The ${noun} does not match ${show(expected)}. Received:\n\n${show(thrown[0])}\n`,
  );
}

/** @param {string} operator @param {string} noun @param {any[]} thrown @param {any[]} rest */
function forbidError(operator, noun, thrown, rest) {
  const [expected, message] = typeof rest[0] === 'string' ? [undefined, rest[0]] : rest;
  if (thrown.length === 0) return;
  if (expected && !fits(thrown[0], expected)) throw thrown[0];
  failWith(
    operator,
    thrown[0],
    expected,
    `Got unwanted ${noun}${message ? `: ${message}` : '.'}\nActual message: "${thrown[0]?.message}"`,
  );
}

/** DEVIATION: the message doesn't quote the call's source. @returns {(value: unknown, message?: unknown) => void} */
const makeOk = () => (value, message) => {
  if (!value) failWith('==', value, true, message, 'The expression evaluated to a falsy value');
};

/** @type {Record<string, (...args: any[]) => unknown>} */
const methods = {
  ok: makeOk(),
  fail: (message) => failWith('fail', undefined, undefined, message, 'Failed'),
  equal: comparing('==', loose),
  notEqual: comparing('!=', not(loose)),
  strictEqual: comparing('strictEqual', Object.is),
  notStrictEqual: comparing('notStrictEqual', not(Object.is)),
  deepEqual: comparing('deepEqual', deepLoose),
  notDeepEqual: comparing('notDeepEqual', not(deepLoose)),
  deepStrictEqual: comparing('deepStrictEqual', deepStrict),
  notDeepStrictEqual: comparing('notDeepStrictEqual', not(deepStrict)),
  match: matching('match', 'did not match'),
  doesNotMatch: matching('doesNotMatch', 'was expected to not match'),
  throws: (block, ...rest) => requireError('throws', 'exception', thrownBy(block), rest),
  doesNotThrow: (block, ...rest) => forbidError('doesNotThrow', 'exception', thrownBy(block), rest),
  rejects: async (subject, ...rest) => requireError('rejects', 'rejection', await rejectionOf(subject), rest),
  doesNotReject: async (subject, ...rest) =>
    forbidError('doesNotReject', 'rejection', await rejectionOf(subject), rest),
  ifError(value) {
    if (value === undefined || value === null) return;
    failWith('ifError', value, null, `ifError got unwanted exception: ${value.message || show(value)}`);
  },
};

const strict = Object.assign(makeOk(), methods, {
  equal: methods.strictEqual,
  notEqual: methods.notStrictEqual,
  deepEqual: methods.deepStrictEqual,
  notDeepEqual: methods.notDeepStrictEqual,
});
const assert = Object.assign(makeOk(), methods);
for (const each of [assert, strict]) {
  defineLazily(each, {
    strict: () => strict,
    AssertionError: () => require('./assertion-error.js').AssertionError,
  });
}

module.exports = assert;
