// Suites, hooks and time limits, for Jest and `node:test`.

const loop = require('native:loop');
const session = require('./session.js');

/** @typedef {(test?: Test) => unknown} Step A hook or a test's body, which may give a promise. */
/** @typedef {'beforeAll' | 'afterAll' | 'beforeEach' | 'afterEach'} HookName */
/**
 * @typedef {object} Test
 * @property {string} name The full one.
 * @property {string[]} names Those of its suites, and its own.
 * @property {Step} body
 * @property {boolean} skip
 * @property {boolean} only
 * @property {unknown} [context] The framework's.
 */
/**
 * @typedef {object} Rules What differs between frameworks.
 * @property {(test: Test) => void} [beforeTest]
 * @property {(test: Test) => unknown[]} [afterTest] Gives further errors.
 * @property {(child: Suite | Test) => Promise<void>} [afterChild] Whether it ran or not.
 */

class Suite {
  /** @type {(Suite | Test)[]} */
  children = [];
  /** @type {Record<HookName, Step[]>} */
  hooks = { beforeAll: [], afterAll: [], beforeEach: [], afterEach: [] };

  /** @param {Suite} [parent] @param {string} [name] */
  constructor(parent, name = '', { skip = false, only = false } = {}) {
    /** @type {Suite[]} From the file inwards. */
    this.chain = [...(parent?.chain ?? []), this];
    /** @type {string[]} */
    this.names = parent ? [...parent.names, name] : [];
    /** @type {boolean} */
    this.skip = skip || !!parent?.skip;
    /** @type {boolean} */
    this.only = only || !!parent?.only;
    parent?.children.push(this);
  }

  /** @param {string} name @param {Step} body */
  addTest(name, body, { skip = false, only = false } = {}) {
    const names = [...this.names, name];
    /** @type {Test} */
    const test = {
      name: session.nameTest(names),
      names,
      body,
      skip: skip || this.skip,
      only: only || this.only,
    };
    this.children.push(test);
    return test;
  }

  /** @returns {Test[]} */
  get tests() {
    return this.children.flatMap((child) => (child instanceof Suite ? child.tests : [child]));
  }
}

/** @type {(error: unknown) => void} Ends the hook or test that is being waited for. */
let interrupt = session.fail;

/** An uncaught error fails the running test at once. @param {unknown} error */
const failAtOnce = (error) => interrupt(error);

/** @param {Test} test */
const isToRun = (test) => !test.skip && session.isSelected(test.name);

/** Runs steps until one fails, or all of them. @param {Step[]} steps @param {Test} [test] */
async function attempt(steps, test, { all = false } = {}) {
  const errors = [];
  for (const step of steps) {
    try {
      await step(test);
    } catch (error) {
      errors.push(error);
      if (!all) break;
    }
  }
  return errors;
}

/** @param {Test} test @param {Suite} suite @param {Rules} rules */
async function runTest(test, { chain }, rules) {
  await session.beforeTest(test.name);
  rules.beforeTest?.(test);
  const errors = await attempt([...chain.flatMap(({ hooks }) => hooks.beforeEach), test.body], test);
  errors.push(
    ...(await attempt(
      chain.toReversed().flatMap(({ hooks }) => hooks.afterEach),
      test,
      { all: true },
    )),
  );
  errors.push(...(rules.afterTest?.(test) ?? []));
  await session.afterTest(errors, test.skip);
}

/** @param {Suite} suite @param {Rules} rules @param {unknown[]} inherited The errors of an outer `beforeAll`. */
async function runSuite(suite, rules, inherited = []) {
  const hasWork = inherited.length === 0 && suite.tests.some(isToRun);
  const errors = hasWork ? await attempt(suite.hooks.beforeAll) : inherited;
  for (const child of suite.children) {
    if (child instanceof Suite) await runSuite(child, rules, errors);
    else if (!isToRun(child)) session.leaveOut(child.name);
    else if (errors.length > 0) session.leaveOut(child.name, errors);
    else await runTest(child, suite, rules);
    await rules.afterChild?.(child);
  }
  if (hasWork) (await attempt(suite.hooks.afterAll, undefined, { all: true })).forEach(session.fail);
}

/**
 * Calls a hook or a test. One that declares a parameter more than it is given ends by calling that.
 * @param {Function} code @param {unknown} self @param {unknown[]} args
 * @param {{ timeout: number, declared: Error }} limit In virtual milliseconds. `declared` knows the place to blame.
 */
function callInTime(code, self, args, { timeout, declared }) {
  /** @type {loop.TaskId | undefined} */
  let timer;
  const outer = interrupt;
  const ending = new Promise((resolve, reject) => {
    if (timeout > 0 && timeout < Infinity) {
      const expire = () => reject(Object.assign(declared, { message: `Timed out after ${timeout} ms.` }));
      timer = loop.queueTask({ source: 'timer', label: "the test's time limit", delay: timeout }, expire);
    }
    interrupt = reject;
    const done = (/** @type {unknown} */ error) => (error ? reject(error) : resolve(undefined));
    const takesDone = code.length > args.length;
    const result = Promise.resolve(code.apply(self, takesDone ? [...args, done] : args));
    result.then(takesDone ? undefined : resolve, reject);
  });
  return ending.finally(() => {
    interrupt = outer;
    if (timer !== undefined) loop.cancelTask(timer);
  });
}

module.exports = { Suite, attempt, callInTime, failAtOnce, runSuite };
