// Vitest's runner, made to pause where `session` does.

const { relative } = require('../node/path.js');
const session = require('./session.js');
const { importFile } = require('./vitest-modules.js');

/** @typedef {any} Task Vitest's file, suite or test. */

/** @param {Task} task @returns {Task[]} It and all inside it. */
const tasksIn = (task) => [task, ...(task.tasks ?? []).flatMap(tasksIn)];
const isTest = (/** @type {Task} */ task) => task.type !== 'suite';

/** @param {any} Base @param {{ root: string }} config @param {{ filepath: string }} worker */
function newRunner(Base, config, worker) {
  /** @type {Map<Task, string>} The tests that have no verdict yet. */
  const waiting = new Map();
  /** @type {Set<Task>} The selected tests, and the suites whose errors were reported as those tests'. */
  const accountedFor = new Set();
  /** @type {Task} */
  let file;
  /** @type {Map<Task, string>} */
  const running = new Map();
  /** @type {Task} Of all the file's tests, whether selected or not. */
  let lastToRun;
  /** @type {(() => Promise<void>) | undefined} */
  let endLastTest;

  /** @param {Task} suite @param {string[]} names */
  function nameTests(suite, names) {
    for (const task of suite.tasks) {
      if (isTest(task)) waiting.set(task, session.nameTest([...names, task.name]));
      else nameTests(task, [...names, task.name]);
    }
  }

  /** DEVIATION: tests aren't shuffled, so that a schedule can be replayed. @param {Task} task */
  function select(task) {
    task.shuffle = false;
    task.tasks?.forEach(select);
    const isWanted = isTest(task)
      ? session.isSelected(waiting.get(task) ?? '')
      : task.tasks.some((/** @type {Task} */ inner) => inner.mode === 'run') || task.tasks.length === 0;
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

  /** @param {Task} test */
  async function endTest(test) {
    const name = running.get(test);
    if (name === undefined) return;
    running.delete(test);
    const { result, mode } = test;
    const errors = result.state === 'fail' ? result.errors : [];
    const end = () => session.afterTest(name, errors, { skipped: mode === 'skip' });
    if (test === lastToRun && session.search.toTheEnd && result.state === 'pass') endLastTest = end;
    else await end();
  }

  /** Vitest calls no hook at the end of a test that skips itself, so each later hook looks for such. */
  async function endSkipped() {
    for (const test of running.keys()) if (test.mode === 'skip') await endTest(test);
  }

  class Runner extends Base {
    trace = (/** @type {any[]} */ ...args) => args.at(-1)();

    /** The setup files run before the test file is known. @param {string} path @param {string} source */
    async importFile(path, source) {
      if (source !== 'setup') {
        worker.filepath = await session.file();
        if (file)
          Object.assign(file, { filepath: worker.filepath, name: relative(config.root, worker.filepath) });
      }
      await importFile(source === 'setup' ? path : worker.filepath);
    }

    /** @param {Task} _ @param {unknown} annotation */
    onTestAnnotate = async (_, annotation) => annotation;
    /** @param {Task} _ @param {unknown} artifact */
    onTestArtifactRecord = async (_, artifact) => artifact;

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
      lastToRun = [...waiting.keys()].findLast((test) => test.mode === 'run');
      await session.collected();
      select(file);
      for (const test of waiting.keys()) if (test.mode === 'run') accountedFor.add(test);
    }

    /** @param {Task} test */
    async onBeforeRunTask(test) {
      await endSkipped();
      const name = waiting.get(test) ?? '';
      waiting.delete(test);
      if (test.mode !== 'run') session.leaveOut(name);
      else if (test.result?.state === 'fail') session.leaveOut(name, test.result.errors);
      else {
        running.set(test, name);
        await session.beforeTest(name);
      }
      return super.onBeforeRunTask(test);
    }

    /** @param {Task} test */
    async onAfterRunTask(test) {
      await super.onAfterRunTask(test);
      await endTest(test);
    }

    /** Vitest's own would save snapshots. @param {Task} suite */
    async onAfterRunSuite(suite) {
      await endSkipped();
      reportUnrun(suite);
    }

    /** @returns {typeof endLastTest} If a search has left the last test running. */
    lastTestsEnd = () => endLastTest;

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
