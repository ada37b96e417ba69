// Follows the events of `jest-circus`, and makes it pause where `session` does.
// https://jestjs.io/docs/configuration#testenvironment-string

const session = require('./session.js');

/** @typedef {any} Node A test or a `describe` block. */

/** Circus pairs an error with one that knows where the test was declared. @param {any} entry */
function errorOf(entry) {
  if (!Array.isArray(entry)) return entry;
  const [error, declared] = entry;
  if (typeof error?.message === 'string' || !declared) return error;
  const shown = typeof error === 'string' ? error : require('../console/inspect.js').inspect(error);
  return { name: 'Error', message: `thrown: ${shown}`, stack: declared.stack };
}

/** @param {(errors: unknown[]) => void} finish Told of the errors that belong to no test. */
function newHandler(finish) {
  /** @type {Map<Node, string>} */
  const names = new Map();
  /** @type {Set<Node>} Those that a `beforeAll` has failed, which Jest doesn't try again. */
  const doomed = new Set();

  /** @param {Node} block @param {string[]} path */
  function nameTests(block, path) {
    for (const child of block.children) {
      if (child.type === 'test') names.set(child, session.nameTest([...path, child.name]));
      else nameTests(child, [...path, child.name]);
    }
  }

  /** @type {Record<string, (test: Node, state: any) => unknown>} */
  const handlers = {
    async run_start(_, { rootDescribeBlock }) {
      nameTests(rootDescribeBlock, []);
      if (names.size === 0) session.fail(new Error('Your test suite must contain at least one test.'));
      await session.collected();
      for (const [test, name] of names) if (!session.isSelected(name)) test.mode = 'skip';
    },
    test_skip: (test) => session.leaveOut(names.get(test) ?? ''),
    test_todo: (test) => session.leaveOut(names.get(test) ?? ''),
    test_started(test) {
      if (test.errors.length > 0) doomed.add(test);
      return session.beforeTest(names.get(test) ?? '');
    },
    test_done(test) {
      const retries = Number.parseInt(Reflect.get(globalThis, Symbol.for('RETRY_TIMES'))) || 0;
      const willRetry = test.errors.length > 0 && test.invocations <= retries && !doomed.has(test);
      return session.afterTest(names.get(test) ?? '', test.errors.map(errorOf), { willRetry });
    },
    run_finish(_, { unhandledErrors }) {
      finish(unhandledErrors.map(errorOf));
      // What would follow only formats a report.
      return new Promise(() => {});
    },
  };
  return (/** @type {{ name: string, test: Node }} */ { name, test }, /** @type {unknown} */ state) =>
    handlers[name]?.(test, state);
}

module.exports = { newHandler };
