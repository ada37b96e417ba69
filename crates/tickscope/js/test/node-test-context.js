// The `t` that a test of `node:test` is given.
// https://nodejs.org/api/test.html#class-testcontext

const loop = require('native:loop');
const { MockTracker } = require('./node-mocks.js');
const { lack } = require('./session.js');
const { attempt, callInTime } = require('./suite.js');

/** @typedef {(context: any) => Promise<unknown>} Step */

/** Node has no time limit, and fails a test when nothing is left that could end it. */
const LONGEST_WAIT = 300_000;

/** Each of name, options and function may be left out. @param {any[]} args @param {object} [modes] */
function readArguments(args, modes) {
  const code = args.find((it) => typeof it === 'function') ?? (() => {});
  const options = { ...args.find((it) => typeof it === 'object'), ...modes };
  return { name: typeof args[0] === 'string' ? args[0] : code.name || '<anonymous>', options, code };
}

/** @param {Function} code @param {{ timeout?: number, plan?: number }} [options] @returns {Step} */
function timed(code, { timeout = LONGEST_WAIT, plan } = {}) {
  const declared = new Error();
  return (context) => {
    if (plan !== undefined) context.plan(plan);
    return callInTime(code, context, [context], { timeout, declared });
  };
}

/** @type {(hooks: Step[], context: TestContext) => (() => unknown)[]} */
const bound = (hooks, context) => hooks.map((hook) => () => hook(context));

class TestContext {
  #names;
  #stop = new (require('../web/abort.js').AbortController)();
  /** @type {Record<import('./suite.js').HookName, Step[]>} */
  #hooks = { beforeAll: [], afterAll: [], beforeEach: [], afterEach: [] };
  /** @type {unknown[]} */
  #subtestErrors = [];
  /** @type {Promise<void>} Subtests run in turn. */
  #subtests = Promise.resolve();
  /** @type {number | undefined} */
  #planned;
  #outer;
  #counted = 0;
  isSkipped = false;
  isTodo = false;
  mock = new MockTracker();
  signal = this.#stop.signal;

  /** @param {string[]} names @param {{ beforeEach: Step[], afterEach: Step[] }[]} outer The hooks around it, from the file inwards. */
  constructor(names, outer = []) {
    this.#outer = outer;
    this.#names = names;
    this.name = names.at(-1);
    this.fullName = names.join(' > ');
  }

  /** Runs the test's function, its subtests and its `after` hooks. @param {Step} step */
  async perform(step) {
    const errors = await attempt([() => step(this), () => this.#subtests]);
    errors.push(...this.#subtestErrors);
    if (this.#planned !== undefined && this.#planned !== this.#counted)
      errors.push(new Error(`plan expected ${this.#planned} assertions but received ${this.#counted}`));
    errors.push(...(await attempt(bound(this.#hooks.afterAll, this), undefined, { all: true })));
    this.mock.reset();
    this.#stop.abort();
    if (errors.length > 0 && !this.isTodo) throw errors[0];
  }

  /** @param {unknown[]} args */
  test = (...args) => {
    const { name, options, code } = readArguments(args);
    const step = timed(code, options);
    const around = [...this.#outer, this.#hooks];
    const context = new TestContext([...this.#names, name], around);
    this.#counted++;
    if (options.skip || options.todo) return this.#subtests;
    return (this.#subtests = this.#subtests.then(async () => {
      const errors = await attempt([
        ...around.flatMap((it) => bound(it.beforeEach, context)),
        () => context.perform(step),
      ]);
      const after = around.toReversed().flatMap((it) => bound(it.afterEach, context));
      this.#subtestErrors.push(...errors, ...(await attempt(after)));
    }));
  };

  /** @param {import('./suite.js').HookName} name @param {Step} step */
  addHook(name, step) {
    if (name !== 'beforeAll') this.#hooks[name].push(step);
    else this.#subtests = Promise.all([this.#subtests, step(this)]).then(() => {});
  }

  /** @param {import('./suite.js').HookName} name @returns {(code: Function, options?: object) => void} */
  #adder(name) {
    return (code, options) => this.addHook(name, timed(code, options));
  }
  before = this.#adder('beforeAll');
  after = this.#adder('afterAll');
  beforeEach = this.#adder('beforeEach');
  afterEach = this.#adder('afterEach');
  skip = () => void (this.isSkipped = true);
  todo = () => void (this.isSkipped = this.isTodo = true);
  plan = (/** @type {number} */ count) => void (this.#planned = count);
  diagnostic() {}
  runOnly() {}

  /** `node:assert`, with each call counted for `plan`. */
  get assert() {
    /** @type {any} */
    const assert = require('../node/assert.js');
    const count = () => this.#counted++;
    const counted =
      (/** @type {Function} */ check) =>
      (/** @type {unknown[]} */ ...args) => (count(), check(...args));
    const checks = Object.keys(assert).filter((name) => /^[a-z]/.test(name) && name !== 'strict');
    const snapshot = () => lack('the snapshots of `node:test`');
    return {
      ...Object.fromEntries(checks.map((name) => [name, counted(assert[name])])),
      snapshot,
      fileSnapshot: snapshot,
    };
  }

  /** @param {() => unknown} condition */
  async waitFor(condition, { interval = 50, timeout = 1000 } = {}) {
    for (const deadline = loop.now() + timeout; ;) {
      try {
        return await condition();
      } catch (cause) {
        if (loop.now() + interval > deadline) throw new Error('waitFor() timed out', { cause });
      }
      await new Promise((done) =>
        loop.queueTask({ source: 'timer', label: 'waitFor', delay: interval }, () => done(null)),
      );
    }
  }
}

module.exports = { TestContext, readArguments, timed };
