#!/usr/bin/env node
// Times the workloads beside their peers, turn about, and prints Markdown tables. Needs GNU time.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {{ ms: number, megabytes: number }} Cost */

const RUNS = 7;
const ORDERS = 720;
const here = fileURLToPath(new URL('.', import.meta.url));
const tickscope = resolve(process.argv[2] ?? 'target/release/tickscope');
const scratch = mkdtempSync(join(tmpdir(), 'tickscope-bench-'));
// Reading extra certificates triples Node's start-up.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;

/** @param {string} name */
const workload = (name) => join(here, 'workloads', name);

/** @param {string[]} command */
function run([program, ...args]) {
  const start = performance.now();
  const { status, error, stderr } = spawnSync(program, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  if (status !== 0) throw error ?? new Error(`${program} ${args.join(' ')} failed: ${stderr}`);
  return { ms: performance.now() - start, stderr: String(stderr) };
}

/**
 * Each command's median wall time, and the peak memory of its largest process.
 * @param {string[][]} commands
 * @param {number} [runs]
 * @returns {Cost[]}
 */
function measure(commands, runs = RUNS) {
  const peaks = commands.map((command) => Number(run(['time', '-f', '%M', ...command]).stderr) / 1024);
  const rounds = Array.from({ length: runs }, () => commands.map((command) => run(command).ms));
  return peaks.map((megabytes, index) => {
    const times = rounds.map((round) => round[index]).sort((a, b) => a - b);
    return { ms: times[runs >> 1], megabytes };
  });
}

/** @param {Cost} cost */
const show = ({ ms, megabytes }) => `${ms.toPrecision(ms < 1000 ? 3 : 5)} ms, ${megabytes.toFixed(0)} MB`;
/** @param {number} value */
const times = (value) => `${Number(value.toPrecision(2))}×`;
/** @param {string[]} cells */
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}\n`);
row('Workload', 'tickscope', 'Peer', 'Time against the peer');
row('---', '---', '---', '---');
const [quiz, nodeQuiz] = measure(
  [
    [tickscope, workload('quiz.js')],
    ['node', workload('quiz.js')],
  ],
  31,
);
row('`quiz.js`', show(quiz), show(nodeQuiz), times(quiz.ms / nodeQuiz.ms));

const scalable = ['timers.js', 'pool.js', 'awaits.js'];
for (const name of scalable) {
  const [own, peer] = measure([
    [tickscope, workload(name)],
    ['node', join(here, 'fake-timers.cjs'), workload(name)],
  ]);
  row(`\`${name}\``, show(own), show(peer), times(own.ms / peer.ms));
}
const [search] = measure([[tickscope, 'explore', '--format', 'json', workload('orders.js')]]);
const order = { ...search, ms: search.ms / ORDERS };
row('`explore orders.js`, each order', show(order), show(nodeQuiz), times(order.ms / nodeQuiz.ms));

console.log();
row(
  'Workload',
  '`explain --format json` against `run`',
  'At ten times the size',
  'Time against the usual size',
);
row('---', '---', '---', '---');
for (const name of scalable) {
  const larger = join(scratch, name);
  writeFileSync(
    larger,
    readFileSync(workload(name), 'utf8').replace(/COUNT = \d+/, (count) => `${count}0`),
  );
  const commands = [
    ['run', workload(name)],
    ['explain', '--format', 'json', workload(name)],
    ['run', larger],
  ];
  const [plain, traced, tenfold] = measure(
    commands.map((args) => [tickscope, ...args]),
    3,
  );
  row(`\`${name}\``, times(traced.ms / plain.ms), show(tenfold), times(tenfold.ms / plain.ms));
}
rmSync(scratch, { recursive: true });
