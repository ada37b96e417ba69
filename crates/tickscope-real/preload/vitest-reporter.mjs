// https://vitest.dev/advanced/api/reporters

import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const require = createRequire(import.meta.url);
const { emit, endWithParent, job, problemOf } = require('./job.cjs');
const { testsOf } = require('./vitest-tasks.cjs');

const MOST_OUTPUT = 8 << 10;

/** Vitest keeps the places that it has mapped apart from the text. @param {any} error */
function placed(error) {
  const frames = error?.stacks?.map((/** @type {any} */ it) => `at ${it.file}:${it.line}:${it.column}`);
  return { ...problemOf(error), ...(frames?.length > 0 && { stack: frames.join('\n') }) };
}

/** The errors of a suite and of those inside it. @param {any} task @returns {unknown[]} */
const suiteErrors = (task) =>
  task.tasks ? [...(task.result?.errors ?? []), ...task.tasks.flatMap(suiteErrors)] : [];

/** Vite has made its plugins by now, so its resolver is wrapped. @param {any} vite @param {{ find: string, replacement: string }[]} aliases */
function addAliases(vite, aliases) {
  const environments = Object.values(vite.environments ?? { only: vite });
  for (const { pluginContainer } of environments) {
    const resolve = pluginContainer.resolveId.bind(pluginContainer);
    pluginContainer.resolveId = (/** @type {string} */ id, /** @type {unknown[]} */ ...rest) => {
      const alias = aliases.find(({ find }) => id === find || id.startsWith(`${find}/`));
      return resolve(alias ? alias.replacement + id.slice(alias.find.length) : id, ...rest);
    };
  }
}

export default class Reporter {
  /** @type {any} */
  vitest;
  /** @type {Map<string, string>} By task. */
  output = new Map();
  /** @type {Set<string>} */
  reported = new Set();
  hasEnded = false;

  /** @param {any} vitest */
  onInit(vitest) {
    this.vitest = vitest;
    endWithParent();
    for (const { config } of [vitest, ...vitest.projects]) config.snapshotOptions.updateSnapshot = 'none';
    for (const project of vitest.projects) {
      const { config } = project;
      const aliases = job.aliases.map((/** @type {string[]} */ [find, replacement]) => ({
        find,
        replacement,
      }));
      if (aliases.length > 0) addAliases(project.vite ?? project.server, aliases);
      const probe = job.plan ? [fileURLToPath(new URL('vitest-setup.mjs', import.meta.url))] : [];
      config.setupFiles = [...probe, ...(job.setupFiles.length > 0 ? job.setupFiles : config.setupFiles)];
      // For a browser's environment, Vite reads only the files that it is allowed to.
      (project.vite ?? project.server).config.server.fs.allow.push(...config.setupFiles);
      if (job.include.length > 0) config.include = job.include;
      if (config.sequence?.shuffle) emit('shuffles');
    }
  }

  /** @param {any[]} specifications */
  onTestRunStart(specifications) {
    this.onPathsCollected(specifications.map((it) => it.moduleId));
  }

  /** Vitest 1 and 2 call only this. @param {string[]} files */
  onPathsCollected(files = []) {
    if (job.onlyLists) {
      emit('listed', { files });
      process.exit(0);
    }
    if (files.length > 0) emit('started');
  }

  onTaskUpdate() {
    emit('alive');
  }

  /** @param {{ taskId: string, content: string }} log */
  onUserConsoleLog({ taskId, content }) {
    this.output.set(taskId, ((this.output.get(taskId) ?? '') + content).slice(0, MOST_OUTPUT));
  }

  /** @param {any} module */
  onTestModuleEnd(module) {
    this.report(module.task);
  }

  /** @param {unknown} _ @param {any[]} errors */
  onTestRunEnd(_, errors) {
    this.hasEnded = true;
    if (job.onlyLists) emit('listed', { files: [] });
    for (const file of this.vitest.state.getFiles()) this.report(file);
    for (const error of this.vitest.config.dangerouslyIgnoreUnhandledErrors ? [] : errors) {
      emit('stray', { file: error?.VITEST_TEST_PATH, error: placed(error) });
    }
    emit('ended');
  }

  /** Vitest 1 and 2 call only this. @param {unknown} files @param {any[]} errors */
  onFinished(files, errors) {
    if (!this.hasEnded) this.onTestRunEnd(files, errors);
  }

  /** @param {any} file */
  report(file) {
    if (this.reported.has(file.id)) return;
    this.reported.add(file.id);
    const tests = [...testsOf(file)].map(([{ id, result }, name]) => {
      const status = result?.state === 'pass' ? 'passed' : result?.state === 'fail' ? 'failed' : 'skipped';
      const errors = status === 'failed' ? (result.errors ?? []).map(placed) : [];
      return { name, status, errors, ms: result?.duration ?? 0, output: this.output.get(id) };
    });
    emit('file', { file: file.filepath, tests, errors: suiteErrors(file).map(placed) });
  }
}
