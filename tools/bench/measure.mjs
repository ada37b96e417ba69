// Times commands turn about, and writes the results as Markdown. Needs GNU time.
import { spawnSync } from 'node:child_process';

/** @typedef {{ ms: number, megabytes: number }} Cost */
/** @typedef {{ cwd?: string, status?: number }} Options Where a command runs, and the status that it must have. */

// Reading extra certificates triples Node's start-up.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;

/**
 * @param {string[]} command
 * @param {Options} [options]
 */
export function run([program, ...args], { cwd, status: expected = 0 } = {}) {
  const start = performance.now();
  const { status, error, stderr } = spawnSync(program, args, {
    cwd,
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== expected)
    throw error ?? new Error(`${program} ${args.join(' ')} exited with ${status}: ${stderr}`);
  return { ms: performance.now() - start, stderr: String(stderr) };
}

/**
 * Each command's median wall time, and the peak memory of its largest process.
 * @param {(string[] | { command: string[] } & Options)[]} entries
 * @param {number} [runs]
 * @returns {Cost[]}
 */
export function measure(entries, runs = 7) {
  const jobs = entries.map((entry) => (Array.isArray(entry) ? { command: entry } : entry));
  const watched = jobs.map((job) => run(['time', '-f', '\n%M', ...job.command], job));
  const kilobytes = watched.map(({ stderr }) => stderr.trim().split('\n').at(-1));
  // What is run only once takes minutes, so that run gives its memory too.
  const round = () => (runs === 1 ? watched : jobs.map((job) => run(job.command, job))).map(({ ms }) => ms);
  const rounds = Array.from({ length: runs }, round);
  return kilobytes.map((peak, index) => {
    const times = rounds.map((each) => each[index]).sort((a, b) => a - b);
    return { ms: times[runs >> 1], megabytes: Number(peak) / 1024 };
  });
}

/** @param {Cost} cost */
export const show = ({ ms, megabytes }) =>
  `${ms < 1000 ? ms.toPrecision(3) : ms.toFixed(0)} ms, ${megabytes.toFixed(0)} MB`;

/** @type {(cost: Cost, base: Cost) => string} */
export const ratio = (cost, base) => `${Number((cost.ms / base.ms).toPrecision(2))}×`;

/**
 * Prints each row as soon as it is measured.
 * @param {string[]} heads
 * @param {[string, () => string[]][]} rows
 */
export function table(heads, rows) {
  /** @param {string[]} cells */
  const print = (cells) => console.log(`| ${cells.join(' | ')} |`);
  if (rows.length === 0) return;
  console.log();
  print(heads);
  print(heads.map(() => '---'));
  for (const [name, cells] of rows) print([name, ...cells()]);
}
