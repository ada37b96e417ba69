// What tickscope asks of this run, and the log through which every process of the run answers.

const { openSync, readFileSync, writeSync } = require('node:fs');
const { join } = require('node:path');
const { inspect, stripVTControlCharacters } = require('node:util');

/**
 * @typedef {object} Job
 * @property {string} package The runner's folder.
 * @property {string[]} files
 * @property {string[]} include In place of the configuration's, unless empty.
 * @property {string[]} setupFiles The same.
 * @property {[name: string, path: string][]} aliases
 * @property {Record<string, Record<number, number>> | null} plan By file, and by a digest of test and point.
 * @property {boolean} onlyLists Vitest is to name its files, and run none.
 * @property {string | null} pattern What the names of `node:test`'s tests must match.
 * @typedef {{ message: string, stack: string }} Problem
 * @typedef {object} TestRun
 * @property {string} name
 * @property {'passed' | 'failed' | 'skipped'} status
 * @property {Problem[]} errors
 * @property {number} ms
 * @property {string} [output]
 */

const MOST_CAUSES = 3;
const { stringify } = JSON;
/** @type {Job} */
const job = JSON.parse(readFileSync(join(__dirname, 'job.json'), 'utf8'));
const log = openSync(join(__dirname, 'events.jsonl'), 'a');

/** Rust's strings can't hold half of a surrogate pair. @param {string} _ @param {unknown} value */
const wellFormed = (_, value) => (typeof value === 'string' ? Buffer.from(value).toString() : value);

/** One write, so that the lines of several processes don't mix. @param {string} event @param {object} [fields] */
function emit(event, fields) {
  writeSync(log, `${stringify({ event, ...fields }, wellFormed)}\n`);
}

/** @param {any} error @returns {string} */
function messageOf(error, causes = 0) {
  if (typeof error?.message !== 'string') return `thrown: ${inspect(error)}`;
  const parts = [`${error.name ?? 'Error'}: ${error.message}`.trimEnd()];
  if (typeof error.diff === 'string') parts.push(error.diff.trim());
  if (error.cause && causes < MOST_CAUSES) parts.push(`Caused by ${messageOf(error.cause, causes + 1)}`);
  return parts.join('\n\n');
}

/** @param {any} error @returns {Problem} */
const problemOf = (error) => ({
  message: stripVTControlCharacters(messageOf(error)),
  stack: typeof error?.stack === 'string' ? stripVTControlCharacters(error.stack) : '',
});

/** Names a file's tests as the simulator does: `suite > test`, and ` (2)` for the second of a name. */
function namer() {
  /** @type {Map<string, number>} */
  const times = new Map();
  return (/** @type {string[]} */ path) => {
    const name = Buffer.from(path.join(' > ')).toString() || '<anonymous>';
    times.set(name, (times.get(name) ?? 0) + 1);
    return times.get(name) === 1 ? name : `${name} (${times.get(name)})`;
  };
}

/** The runner leads a process group. If tickscope is killed outright, nothing else would end that. */
function endWithParent() {
  const parent = process.ppid;
  const check = () => process.ppid === parent || process.kill(-process.pid, 'SIGKILL');
  if (process.platform !== 'win32') setInterval(check, 500).unref();
}

module.exports = { emit, endWithParent, job, namer, problemOf };
