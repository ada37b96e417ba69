#!/usr/bin/env node
// usage: bench.mjs BINARY [WORD...]
// Times the workloads beside their peers, and prints Markdown tables. With words, only the rows that have one.
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { measure, ratio, run, show, table } from './measure.mjs';
import { chromiumOrder, expressRequest, hasProjects, queryTests, reactOrder } from './projects.mjs';

/** @typedef {import('./measure.mjs').Cost} Cost */
/** @typedef {[string, () => string[]]} Row */

const ORDERS = 720;
const DEFAULT_ORDER = ['--engine=simulator', '--max-runs=1'];
const SCALABLE = ['timers.js', 'pool.js', 'awaits.js'];
const [binary = 'target/release/tickscope', ...words] = process.argv.slice(2);
const tickscope = resolve(binary);
const here = fileURLToPath(new URL('.', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'tickscope-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

/** @param {string} name */
const workload = (name) => join(here, 'workloads', name);

/** @param {Row[]} rows */
const chosen = (rows) => rows.filter(([name]) => !words.length || words.some((word) => name.includes(word)));

/** @type {(name: string, costs: () => Cost[]) => Row} */
function beside(name, costs) {
  const cells = (/** @type {Cost[]} */ [own, peer]) => [show(own), show(peer), ratio(own, peer)];
  return [name, () => cells(costs())];
}

/** @type {(name: string, helper?: string, runs?: number) => Row} */
function besideNode(name, helper, runs) {
  const peer = ['node', ...(helper ? [join(here, helper)] : []), workload(name)];
  return beside(`\`${name}\``, () => measure([[tickscope, workload(name)], peer], runs));
}

function oneOrder() {
  const search = [tickscope, 'explore', '--format', 'json', '--budget', '1h', workload('orders.js')];
  const [all, quiz] = measure([search, ['node', workload('quiz.js')]]);
  return [{ ...all, ms: all.ms / ORDERS }, quiz];
}

/** @param {string} name */
function growth(name) {
  const [larger, page] = [join(scratch, name), join(scratch, 'page.html')];
  const source = readFileSync(workload(name), 'utf8');
  writeFileSync(larger, source.replace(/COUNT = \d+/, '$&0'));
  const commands = [
    [tickscope, 'run', workload(name)],
    [tickscope, 'explain', '--format', 'json', workload(name)],
    [tickscope, 'run', larger],
  ];
  const [plain, traced, tenfold] = measure(commands, 3);
  run([tickscope, 'view', '-o', page, workload(name)]);
  const megabytes = (statSync(page).size / 2 ** 20).toFixed(1);
  return [ratio(traced, plain), `${megabytes} MB`, show(tenfold), ratio(tenfold, plain)];
}

/** @param {string} name One of the programs in `workloads/growth`, at its own `N` and at ten times that. */
function tenfold(name) {
  const [usual, larger] = [workload(`growth/${name}`), join(scratch, name)];
  const source = readFileSync(usual, 'utf8');
  writeFileSync(larger, source.replace(/N = \d+/, '$&0'));
  const host = name.endsWith('.cjs') ? 'node' : 'chromium';
  const [small, large] = measure(
    [usual, larger].map((file) => [tickscope, 'run', '--host', host, '--timeout', '1h', file]),
    3,
  );
  return [source.match(/N = (\d+)/)?.[1] ?? '', show(small), show(large), ratio(large, small)];
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
const projects = [
  beside('`explore` of a React app, each order', () => reactOrder(tickscope)),
  beside('The same in Chromium', () => chromiumOrder(tickscope)),
  beside('An Express request', () => expressRequest(tickscope)),
  ...['query-core', 'react-query'].map((folder) =>
    beside(`\`${folder}\` in the simulator`, () => queryTests(tickscope, folder, DEFAULT_ORDER, 3)),
  ),
  beside('A default `test`', () => queryTests(tickscope, 'query-core', ['--fail-on=failed'], 1)),
];
table(
  ['Workload', 'tickscope', 'Peer', 'Time against the peer'],
  chosen([
    besideNode('quiz.js', undefined, 31),
    ...SCALABLE.map((name) => besideNode(name, 'fake-timers.cjs')),
    besideNode('dom.js', 'jsdom.cjs'),
    beside('`explore orders.js`, each order', oneOrder),
    ...(hasProjects ? projects : []),
  ]),
);
table(
  [
    'Workload',
    '`explain --format json` against `run`',
    'Page',
    'At ten times the size',
    'Time against the usual size',
  ],
  chosen(SCALABLE.map((name) => [`\`${name}\``, () => growth(name)])),
);
table(
  ['Workload', '`N`', 'At `N`', 'At ten times `N`', 'Growth'],
  chosen(readdirSync(workload('growth')).map((name) => [`\`growth/${name}\``, () => tenfold(name)])),
);
if (!hasProjects)
  console.error('\nThe whole projects were left out: SHARED names no folder of outside cases.');
