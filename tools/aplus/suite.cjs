// Runs promises-aplus-tests without Mocha, which loses count when a faulty promise throws between tests.
// Each test gets its full time limit to itself. That would take three minutes in Node; virtual time makes it free.
//
// The one argument is a module that exports a promise class, or an adapter with `deferred()`:
// https://github.com/promises-aplus/promises-tests#adapters

const { readdirSync } = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');

const LIMIT_MS = 200;

/**
 * @typedef {{ title: string, before: Function[], after: Function[] }} Group
 * @typedef {{ title: string, body: Function, groups: Group[] }} Test
 */

/** @param {any} exported */
function toAdapter(exported) {
  const given = exported.deferred ? exported : (exported.default ?? exported);
  if (!given.deferred && typeof given !== 'function') {
    throw new TypeError('The module must export a promise class, or an adapter with `deferred()`');
  }
  function deferred() {
    if (given.deferred) return given.deferred();
    let settlers = {};
    const promise = new given((/** @type {Function} */ resolve, /** @type {Function} */ reject) => {
      settlers = { resolve, reject };
    });
    return { promise, ...settlers };
  }
  /** @param {'resolve' | 'reject'} how */
  const settled = (how) => (/** @type {unknown} */ result) => {
    const pending = deferred();
    pending[how](result);
    return pending.promise;
  };
  return {
    deferred,
    resolved: given.resolved ?? settled('resolve'),
    rejected: given.rejected ?? settled('reject'),
  };
}

/** @param {object} adapter */
function collectTests(adapter) {
  /** @type {Test[]} */
  const tests = [];
  /** @type {Group[]} */
  const groups = [];
  Object.assign(globalThis, {
    adapter,
    /** @param {string} title @param {Function} body */
    describe(title, body) {
      groups.push({ title, before: [], after: [] });
      body();
      groups.pop();
    },
    beforeEach: (/** @type {Function} */ hook) => groups.at(-1)?.before.push(hook),
    afterEach: (/** @type {Function} */ hook) => groups.at(-1)?.after.push(hook),
    /** @param {string} title @param {Function} body */
    specify(title, body) {
      tests.push({
        title: [...groups.map((group) => group.title), title].join(' > '),
        body,
        groups: [...groups],
      });
    },
  });
  const folder = path.join(path.dirname(require.resolve('promises-aplus-tests')), 'tests');
  for (const file of readdirSync(folder)) if (file.endsWith('.js')) require(path.join(folder, file));
  return tests;
}

/** @param {Test} test @returns {Promise<string | undefined>} Why it failed. */
async function faultOf({ body, groups }) {
  /** @type {unknown[]} */
  const errors = [];
  let finished = body.length === 0;
  const note = (/** @type {unknown} */ error) => errors.push(error);
  process.on('uncaughtException', note);
  setImmediate(() => {
    for (const hook of groups.flatMap((group) => group.before)) hook();
    body((/** @type {unknown} */ error) => {
      finished = true;
      if (error) note(error);
    });
  });
  await sleep(LIMIT_MS);
  process.off('uncaughtException', note);
  for (const hook of groups.flatMap((group) => group.after)) hook();
  if (errors.length > 0) return require('node:util').inspect(errors[0]).split('\n')[0];
  return finished ? undefined : `not done after ${LIMIT_MS} ms`;
}

async function main() {
  const tests = collectTests(toAdapter(await import(path.resolve(process.argv[2]))));
  // The tests leave rejections unhandled on purpose.
  process.on('unhandledRejection', () => {}).on('rejectionHandled', () => {});

  /** @type {Map<string, string[]>} */
  const failures = new Map();
  for (const test of tests) {
    const fault = await faultOf(test);
    if (fault === undefined) continue;
    const clause = test.title.match(/\d(\.\d)+/g)?.at(-1) ?? '';
    failures.set(clause, [...(failures.get(clause) ?? []), `${test.title}\n  ${fault}`]);
  }
  for (const [clause, faults] of failures)
    console.log(`${clause}: ${faults.length} failed, first\n  ${faults[0]}\n`);
  console.log(`${tests.length - [...failures.values()].flat().length} of ${tests.length} pass`);
  if (failures.size > 0) process.exitCode = 1;
}

main();
