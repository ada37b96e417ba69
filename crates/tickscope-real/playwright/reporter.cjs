// Logs what Playwright says of each test, and has its workers load `worker.cjs`.

const { join } = require('node:path');
const { stripVTControlCharacters } = require('node:util');
const { log } = require('./job.cjs');

/** @param {any} error */
const describe = ({ message, value, location }) => ({
  message: stripVTControlCharacters(message ?? value ?? '').trim(),
  location,
});

module.exports = class Reporter {
  /** The `webServer` has started by now, and so doesn't get the option. */
  onBegin(/** @type {unknown} */ _, /** @type {any} */ suite) {
    process.env.TICKSCOPE_NODE_OPTIONS = process.env.NODE_OPTIONS ?? '';
    const preload = JSON.stringify(join(__dirname, 'worker.cjs'));
    process.env.NODE_OPTIONS = `${process.env.TICKSCOPE_NODE_OPTIONS} --require ${preload}`;
    const hasProjects = suite.suites.length > 1;
    for (const test of suite.allTests()) {
      const [, project, , ...titles] = test.titlePath();
      const name = `${hasProjects && project ? `[${project}] ` : ''}${titles.join(' > ')}`;
      let file = test.parent;
      while (file.type === 'describe') file = file.parent;
      log({ kind: 'found', test: test.id, name, file: (file.location ?? test.location).file });
    }
  }

  /** @type {(test: any, result: any) => void} */
  onTestEnd(test, { status, errors, duration }) {
    if (status === 'skipped' || status === 'interrupted') return;
    const problems = errors.length ? errors : [{ message: 'It was expected to fail, but passed.' }];
    const failures = status === test.expectedStatus ? [] : problems.map(describe);
    log({ kind: 'ended', test: test.id, failures, ms: Math.max(0, Math.round(duration)) });
  }

  onError(/** @type {unknown} */ error) {
    log({ kind: 'trouble', failure: describe(error) });
  }
};
