// A framework runs a file from top to bottom. It pauses here, so that Rust can fork the process at each stage.

const loop = require('native:loop');
const native = require('native:test');
const { lacking, listeners } = require('../hosts/lacking.js');
const { brokenPackage, describeError, lackBehind } = require('./problems.js');

/** @typedef {import('./types.js').Verdict} Verdict */
/** @typedef {{ only?: string[], except?: string[], pattern?: string }} Selection */

/** Virtual milliseconds after which a stage with no time limit of its own counts as stuck. */
const STUCK_AFTER = 600_000;

/** @type {(name: string) => Verdict} */
const blank = (name) => ({
  name,
  skipped: false,
  problems: [],
  strays: [],
  delays: [],
  contested: [],
  overtaken: false,
});

/** @type {Verdict[]} Those that Rust has yet to hear of. */
const verdicts = [];
/** @type {Map<string, number>} */
const timesNamed = new Map();
/** @type {(() => unknown)[]} */
const updateDelays = [];
const wholeFile = blank('');
/** @type {WeakMap<Verdict, import('./types.js').Problem>} */
const doubts = new WeakMap();
const search = { toTheEnd: false };
let hasRunATest = false;
/** @type {Verdict[]} There are several only if they are `concurrent`. */
const running = [];
/** @type {Promise<void> | undefined} The pause before those. */
let beginning;
/** @type {import('./types.js').Problem | undefined} The first thing that any test lacked. */
let earlierLack;
/** @type {loop.TaskId} */
let limit;
/** @type {Selection} */
let selection = {};
/** @type {(pause: string) => void} */
let answer;
/** @type {(reply: any) => void} */
let goOn;

/** @param {{ weak: boolean }} options */
function limitWaiting({ weak }) {
  const options = { label: 'the limit on waiting', delay: STUCK_AFTER, weak };
  limit = loop.queueTask({ source: 'timer', ...options }, () => pause(null));
}

/** @param {unknown} [reply] What the pause gives back. */
function resume(reply) {
  return new Promise((resolve) => {
    // This also keeps Node's loop alive for a framework's unreferenced timers.
    limitWaiting({ weak: false });
    answer = (stage) => {
      loop.cancelTask(limit);
      resolve(stage);
    };
    goOn(reply);
  });
}

/** @param {string | object | null} stage A `Stage`, or null if it is stuck. @returns {Promise<any>} */
function pause(stage) {
  answer(JSON.stringify({ stage, verdicts: verdicts.splice(0) }));
  return new Promise((resolve) => (goOn = resolve));
}

/** @param {() => Promise<void>} run */
function begin(run) {
  goOn = async () => {
    await run().catch(fail);
    // What is lacking fails the tests that it may have touched, so only a file that broke needs to name it.
    if (wholeFile.problems.length > 0)
      verdicts.push({ ...wholeFile, lacks: wholeFile.lacks ?? doubtOver(wholeFile) ?? earlierLack });
    await pause('ended');
  };
  return resume();
}

/** The setup files have run. @returns {Promise<string>} The test file. */
const file = () => pause('prepared');

/** The file has declared its tests. */
async function collected() {
  selection = await pause('collected');
}

/** A name that no other test of the file has. @param {string[]} names Those of its suites, and its own. */
function nameTest(names) {
  const name = names.join(' > ').toWellFormed() || '<anonymous>';
  timesNamed.set(name, (timesNamed.get(name) ?? 0) + 1);
  return timesNamed.get(name) === 1 ? name : `${name} (${timesNamed.get(name)})`;
}

/** @param {string} name */
function isSelected(name) {
  const { only, except, pattern } = selection;
  const matches = (/** @type {string} */ text) => new RegExp(pattern ?? '').test(text);
  if (only) return only.includes(name);
  const isNamed = () => name.includes(pattern ?? '') || matches(name) || matches(name.replaceAll(' > ', ' '));
  return !except?.includes(name) && isNamed();
}

/** Tests that overlap share one pause before them, and one after. @param {string} name */
async function beforeTest(name) {
  if (running.length === 0) {
    if (hasRunATest) native.noteLeftovers();
    beginning = pause({ 'before-test': name });
  }
  hasRunATest = true;
  running.push({ ...blank(name), lacks: wholeFile.lacks });
  await beginning;
}

/**
 * @param {string} name @param {unknown[]} errors
 * @param {{ skipped?: boolean, willRetry?: boolean }} [how] It skipped itself, or only a later try counts.
 */
async function afterTest(name, errors, { skipped = false, willRetry = false } = {}) {
  const verdict = running.find((it) => it.name === name);
  if (!verdict) return;
  running.splice(running.indexOf(verdict), 1);
  for (const error of errors) blame(verdict, verdict.problems, error);
  for (const update of updateDelays.splice(0)) update();
  // A test that was cut short may have left anything behind for this one.
  if (verdict.problems.length > 0) verdict.lacks ??= doubtOver(verdict) ?? earlierLack;
  if (verdict.lacks)
    earlierLack ??= {
      ...verdict.lacks,
      message: `${verdict.lacks.message}\n\nAn earlier test used that: ${name}`,
    };
  if (!willRetry) verdicts.push({ ...verdict, skipped: skipped && verdict.problems.length === 0 });
  if (running.length === 0) await pause({ 'after-test': name });
}

/** @param {string} name @param {unknown[]} errors What kept it from running. Without any, it is skipped. */
function leaveOut(name, errors = []) {
  const lacks =
    errors.length > 0
      ? (errors.map(lackBehind).find(Boolean) ?? wholeFile.lacks ?? doubts.get(wholeFile))
      : undefined;
  verdicts.push({ ...blank(name), skipped: errors.length === 0, problems: errors.map(describeError), lacks });
}

/** Waits until nothing is left that would keep Node's process alive. */
async function drained() {
  loop.cancelTask(limit);
  limitWaiting({ weak: true });
  await new Promise((done) => loop.setHooks({ beforeExit: () => done(null) }));
  loop.cancelTask(limit);
  limitWaiting({ weak: false });
}

/** A runner takes a moment to report and to end its worker, and the shortest timers fire meanwhile. */
const windDown = () =>
  new Promise((done) =>
    loop.queueTask({ source: 'timer', label: 'the runner ends', delay: 2 }, () => done(null)),
  );

const current = () => running.at(-1) ?? wholeFile;

/** @param {Verdict} verdict @param {import('./types.js').Problem[]} list @param {unknown} error */
function blame(verdict, list, error) {
  list.push(describeError(error));
  verdict.lacks ??= lackBehind(error);
  if (verdict === wholeFile && !hasRunATest) verdict.lacks ??= brokenPackage(error);
}

/** Fails the running test, or else the file. @param {unknown} error */
const fail = (error) => blame(current(), current().problems, error);

/** An uncaught error that fails the file, whichever test is running. @param {unknown} error */
const stray = (error) => blame(current(), running.at(-1)?.strays ?? wholeFile.problems, error);

/**
 * Makes the running tests unsupported, even if they catch the error that this gives. Outside a test, all later ones.
 * @param {string} message
 */
function cannotJudge(message) {
  const error = new Error(message);
  for (const verdict of running.length > 0 ? running : [wholeFile])
    verdict.lacks ??= { ...describeError(error), message };
  return error;
}

/** Notes a gap that counts only against a test which then fails. @param {string} message */
function doubt(message) {
  if (!doubts.has(current())) doubts.set(current(), { ...describeError(new Error()), message });
}

/** @param {Verdict} verdict One that has a problem. */
function doubtOver(verdict) {
  const gap = doubts.get(verdict) ?? doubts.get(wholeFile);
  return (
    gap && { ...gap, message: `${gap.message}\n\nThat may be why it failed: ${verdict.problems[0].message}` }
  );
}

listeners.push((what) => {
  // As they load, packages try things to see what the host has.
  const isProbe = running.length === 0 && native.caller()?.includes('/node_modules/');
  (isProbe ? doubt : cannotJudge)(`tickscope doesn't supply ${what}`);
});

// A notice says where tickscope does less than the real thing. A real runner's worker has no input either.
const { notice } = loop;
Object.assign(loop, {
  notice(/** @type {string} */ text) {
    if (text.includes('standard input')) return;
    doubt(text);
    notice(text);
  },
});

/** @param {string} what @returns {never} */
function lack(what) {
  throw new Error(lacking(what));
}

/** Notes that a mock is made to wait. Call what this gives when the wait ends. @param {string} request */
function noteDelay(request) {
  const delay = { request, ms: 0, arrived: false };
  const began = loop.now();
  const update = () => delay.arrived || (delay.ms = loop.now() - began);
  current().delays.push(delay);
  updateDelays.push(update);
  return () => void (update(), (delay.arrived = true));
}

module.exports = {
  current,
  doubt,
  noteDelay,
  search,
  afterTest,
  beforeTest,
  begin,
  cannotJudge,
  collected,
  drained,
  fail,
  file,
  isSelected,
  lack,
  leaveOut,
  nameTest,
  resume,
  stray,
  windDown,
};
