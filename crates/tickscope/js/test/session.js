// A framework runs a file from top to bottom. It pauses here, so that Rust can fork the process at each stage.

const loop = require('native:loop');
const { lacking, listeners } = require('../hosts/lacking.js');
const { describeError, lackBehind } = require('./problems.js');

/** @typedef {import('./types.js').Verdict} Verdict */
/** @typedef {{ only?: string[], except?: string[], pattern?: string }} Selection */

/** Virtual milliseconds after which a stage with no time limit of its own counts as stuck. */
const STUCK_AFTER = 600_000;

/** @type {(name: string) => Verdict} */
const blank = (name) => ({ name, skipped: false, problems: [], strays: [], delays: [] });

/** @type {Verdict[]} Those that Rust has yet to hear of. */
const verdicts = [];
/** @type {Map<string, number>} */
const timesNamed = new Map();
/** @type {(() => unknown)[]} */
const updateDelays = [];
const wholeFile = blank('');
let current = wholeFile;
/** @type {Selection} */
let selection = {};
/** @type {(pause: string) => void} */
let answer;
/** @type {(reply: any) => void} */
let goOn;

/** @param {unknown} [reply] What the pause gives back. */
function resume(reply) {
  return new Promise((resolve) => {
    // This also keeps Node's loop alive for a framework's unreferenced timers.
    const options = { label: 'the limit on waiting', delay: STUCK_AFTER };
    const limit = loop.queueTask({ source: 'timer', ...options }, () => pause(null));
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
    if (wholeFile.problems.length > 0) verdicts.push(wholeFile);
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

/** @param {string} name */
async function beforeTest(name) {
  await pause({ 'before-test': name });
  current = { ...blank(name), lacks: wholeFile.lacks };
}

/** @param {unknown[]} errors @param {boolean} skipped The test skipped itself. */
function afterTest(errors, skipped) {
  errors.forEach(fail);
  for (const update of updateDelays.splice(0)) update();
  const verdict = { ...current, skipped };
  verdicts.push(verdict);
  current = wholeFile;
  return pause({ 'after-test': verdict.name });
}

/** @param {string} name @param {unknown[]} errors What kept it from running. Without any, it is skipped. */
function leaveOut(name, errors = []) {
  const lacks = errors.length > 0 ? (errors.map(lackBehind).find(Boolean) ?? wholeFile.lacks) : undefined;
  verdicts.push({ ...blank(name), skipped: errors.length === 0, problems: errors.map(describeError), lacks });
}

/** Fails the running test, or else the file. @param {unknown} error */
function fail(error) {
  current.problems.push(describeError(error));
  current.lacks ??= lackBehind(error);
}

/** An uncaught error that fails the file, whichever test is running. @param {unknown} error */
function stray(error) {
  (current === wholeFile ? current.problems : current.strays).push(describeError(error));
  current.lacks ??= lackBehind(error);
}

// What is lacking makes the running test unsupported, even if it catches the error. Outside a test, all later ones.
listeners.push((what) => {
  current.lacks ??= { ...describeError(new Error()), message: `tickscope doesn't supply ${what}` };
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
  current.delays.push(delay);
  updateDelays.push(update);
  return () => void (update(), (delay.arrived = true));
}

module.exports = {
  noteDelay,
  afterTest,
  beforeTest,
  begin,
  collected,
  fail,
  file,
  isSelected,
  lack,
  leaveOut,
  nameTest,
  resume,
  stray,
};
