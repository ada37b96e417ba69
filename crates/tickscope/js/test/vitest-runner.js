// Vitest's runner, made to pause where `session` does.

const { importFile } = require('./modules.js');
const session = require('./session.js');

/** @typedef {any} Task Vitest's file, suite or test. */

/** @param {Task} task @returns {Task[]} It and all inside it. */
const tasksIn = (task) => [task, ...(task.tasks ?? []).flatMap(tasksIn)];
const isTest = (/** @type {Task} */ task) => task.type !== 'suite';

/** @param {any} Base @param {object} config @param {{ filepath: string }} worker */
function newRunner(Base, config, worker) {
  /** @type {Map<Task, string>} The tests that have no verdict yet. */
  const waiting = new Map();
  /** @type {Set<Task>} The selected tests, and the suites whose errors were reported as those tests'. */
  const accountedFor = new Set();
  /** @type {Task} */
  let file;
  /** @type {Task} */
  let running;

  /** @param {Task} suite @param {string[]} names */
  function nameTests(suite, names) {
    for (const task of suite.tasks) {
      if (isTest(task)) waiting.set(task, session.nameTest([...names, task.name]));
      else nameTests(task, [...names, task.name]);
    }
  }

  /** DEVIATION: `concurrent` tests run in turn, and `retry` is ignored. @param {Task} task */
  function select(task) {
    Object.assign(task, { concurrent: false, shuffle: false, retry: 0 });
    task.tasks?.forEach(select);
    const isWanted = isTest(task)
      ? session.isSelected(waiting.get(task) ?? '')
      : task.tasks.some((/** @type {Task} */ inner) => inner.mode === 'run');
    if (!isWanted) task.mode = 'skip';
  }

  /** @param {Task} suite */
  function reportUnrun(suite) {
    const errors = suite.result?.errors ?? [];
    for (const test of tasksIn(suite).filter((task) => waiting.has(task))) {
      session.leaveOut(waiting.get(test) ?? '', accountedFor.has(test) ? errors : []);
      waiting.delete(test);
      if (accountedFor.has(test)) accountedFor.add(suite);
    }
  }

  /** Vitest calls no hook at the end of a test that skips itself, so each later hook calls this too. */
  async function endTest() {
    if (!running) return;
    const { result, mode } = running;
    running = undefined;
    await session.afterTest(result.state === 'fail' ? result.errors : [], mode === 'skip');
  }

  class Runner extends Base {
    trace = (/** @type {any[]} */ ...args) => args.at(-1)();

    /** The setup files run before the test file is known. @param {string} path @param {string} source */
    async importFile(path, source) {
      if (source !== 'setup') {
        worker.filepath = await session.file();
        if (file) file.filepath = worker.filepath;
      }
      await importFile(source === 'setup' ? path : worker.filepath);
    }

    /** @param {Task} task */
    onCollectStart(task) {
      file = task;
      return super.onCollectStart?.(task);
    }

    /** @param {Task[]} files */
    async onCollected([collected]) {
      file = Object.assign(collected, { filepath: worker.filepath });
      if (file.result?.state === 'fail' || file.tasks.length === 0) return;
      nameTests(file, []);
      await session.collected();
      select(file);
      for (const test of waiting.keys()) if (test.mode === 'run') accountedFor.add(test);
    }

    /** @param {Task} test */
    async onBeforeRunTask(test) {
      await endTest();
      const name = waiting.get(test) ?? '';
      waiting.delete(test);
      if (test.mode === 'run') await session.beforeTest(name);
      else session.leaveOut(name);
      if (test.mode === 'run') running = test;
      return super.onBeforeRunTask(test);
    }

    /** @param {Task} test */
    async onAfterRunTask(test) {
      await super.onAfterRunTask(test);
      await endTest();
    }

    /** Vitest's own would save snapshots. @param {Task} suite */
    async onAfterRunSuite(suite) {
      await endTest();
      reportUnrun(suite);
    }

    /** Those of loading the file, and of `afterAll`. */
    suiteErrors() {
      reportUnrun(file);
      const suites = tasksIn(file).filter((task) => !isTest(task) && !accountedFor.has(task));
      return suites.flatMap((suite) => suite.result?.errors ?? []);
    }
  }
  return Reflect.construct(Runner, [config]);
}

module.exports = { newRunner };
