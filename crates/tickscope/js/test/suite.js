// Suites, hooks and time limits, for `node:test`.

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
 * @property {any} [context] Its `t`.
 */
/**
 * @typedef {object} Watcher
 * @property {(test: Test, suites: Suite[]) => void} beforeTest
 * @property {(test: Test) => void} afterTest
 * @property {(child: Suite | Test) => Promise<void>} afterChild Whether it ran or not.
 */

class Suite {
  /** @type {(Suite | Test)[]} */
  children = [];
  /** @type {Record<HookName, Step[]>} */
  hooks = { beforeAll: [], afterAll: [], beforeEach: [], afterEach: [] };

  /**
   * @param {Suite} [parent] @param {string} [name]
   * @param {{ skip?: boolean, concurrency?: boolean | number, timeout?: number }} [options]
   */
  constructor(parent, name = '', { skip = false, concurrency, timeout } = {}) {
    /** @type {Suite[]} From the file inwards. */
    this.chain = [...(parent?.chain ?? []), this];
    /** @type {string[]} */
    this.names = parent ? [...parent.names, name] : [];
    /** @type {boolean} */
    this.skip = skip || !!parent?.skip;
    /** @type {number} How many of its children run at once. */
    this.concurrency = concurrency === true ? Infinity : Number(concurrency ?? parent?.concurrency) || 1;
    /** @type {number | undefined} For each of its tests. */
    this.timeout = timeout ?? parent?.timeout;
    parent?.children.push(this);
  }

  /** @param {string} name @param {Step} body */
  addTest(name, body, { skip = false } = {}) {
    const names = [...this.names, name];
    /** @type {Test} */
    const test = { name: session.nameTest(names), names, body, skip: skip || this.skip };
    this.children.push(test);
    return test;
  }

  /** @returns {Test[]} */
  get tests() {
    return this.children.flatMap((child) => (child instanceof Suite ? child.tests : [child]));
  }
}

/** @type {((error: unknown) => void)[]} Each ends a hook or a test that is being waited for. */
const interrupts = [];

/** An uncaught error fails the running test at once. @param {unknown} error */
const failAtOnce = (error) => (interrupts.at(-1) ?? session.fail)(error);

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

/** @param {Test} test @param {Suite} suite @param {Watcher} watcher */
async function runTest(test, { chain }, watcher) {
  await session.beforeTest(test.name);
  watcher.beforeTest(test, chain);
  const errors = await attempt([...chain.flatMap(({ hooks }) => hooks.beforeEach), test.body], test);
  const afterEach = chain.toReversed().flatMap(({ hooks }) => hooks.afterEach);
  errors.push(...(await attempt(afterEach, test, { all: true })));
  watcher.afterTest(test);
  await session.afterTest(test.name, errors, { skipped: test.skip });
}

/** @param {Suite} suite @param {Watcher} watcher @param {unknown[]} inherited The errors of an outer `before`. */
async function runSuite(suite, watcher, inherited = []) {
  const isFile = suite.chain.length === 1;
  const hasWork = inherited.length === 0 && (isFile || suite.tests.some(isToRun));
  const errors = hasWork ? await attempt(suite.hooks.beforeAll) : inherited;
  let next = 0;
  async function takeChildren() {
    while (next < suite.children.length) {
      const child = suite.children[next++];
      if (child instanceof Suite) await runSuite(child, watcher, errors);
      else if (!isToRun(child)) session.leaveOut(child.name);
      else if (errors.length > 0) session.leaveOut(child.name, errors);
      else await runTest(child, suite, watcher);
      await watcher.afterChild(child);
    }
  }
  await Promise.all(Array.from({ length: Math.min(suite.concurrency, suite.children.length) }, takeChildren));
  if (suite.tests.length === 0 && inherited.length === 0) errors.forEach(session.fail);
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
  /** @type {(error: unknown) => void} */
  let interrupt;
  const ending = new Promise((resolve, reject) => {
    if (timeout > 0 && timeout < Infinity) {
      const expire = () => reject(Object.assign(declared, { message: `Timed out after ${timeout} ms.` }));
      timer = loop.queueTask({ source: 'timer', label: "the test's time limit", delay: timeout }, expire);
    }
    interrupts.push((interrupt = reject));
    let calls = 0;
    /** @param {unknown} error */
    function done(error) {
      if (++calls === 2) throw new Error('callback invoked multiple times');
      // The function's own faults come first.
      Promise.resolve().then(() => (error ? reject(error) : resolve(undefined)));
    }
    const takesDone = code.length > args.length;
    const result = code.apply(self, takesDone ? [...args, done] : args);
    if (!takesDone) Promise.resolve(result).then(resolve, reject);
    else if (result instanceof Promise) throw new Error('passed a callback but also returned a Promise');
  });
  return ending.finally(() => {
    interrupts.splice(interrupts.indexOf(interrupt), 1);
    if (timer !== undefined) loop.cancelTask(timer);
  });
}

module.exports = { Suite, attempt, callInTime, failAtOnce, runSuite };
