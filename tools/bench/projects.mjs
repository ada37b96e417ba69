// The workloads that are whole npm projects. They are outside cases, so they need SHARED.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { measure, run } from './measure.mjs';

/** @typedef {import('./measure.mjs').Cost} Cost */

const MOST_ORDERS = 100;
const ORDERS_IN_CHROMIUM = 10;
const REQUESTS = 500;
const repository = fileURLToPath(new URL('../..', import.meta.url));
const here = join(repository, 'tools/bench');
const cases = join(process.env.SHARED ?? join(repository, '../shared'), 'cases');

export const hasProjects = existsSync(cases);

/**
 * Installs a copy of a case, once.
 * @param {string} name
 */
function installed(name) {
  const cwd = join(repository, 'target/bench', name);
  const finished = join(cwd, '.installed');
  if (!existsSync(finished)) {
    rmSync(cwd, { recursive: true, force: true });
    cpSync(join(cases, name), cwd, { recursive: true });
    run(['npm', 'install', '--legacy-peer-deps', '--no-audit', '--no-fund'], { cwd });
    run(['npm', 'run', '--if-present', 'build'], { cwd });
    writeFileSync(finished, '');
  }
  return cwd;
}

/**
 * One explored order of a React app, and one run of it. Both get one core, so that this compares work.
 * @param {string} tickscope
 * @returns {Cost[]}
 */
export function reactOrder(tickscope) {
  const cwd = installed('apps');
  const app = ['react/dist', '--scenario', 'search.toml'];
  const search = [
    'explore',
    '--engine=simulator',
    ...app,
    '--max-runs',
    `${MOST_ORDERS}`,
    '--budget',
    '1h',
    '--format',
    'json',
  ];
  const { runs } = JSON.parse(
    spawnSync(tickscope, search, { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 }).stdout,
  );
  const onOneCore = ['taskset', '-c', '0', tickscope];
  // The app has a race, so the search fails.
  const [all, one] = measure(
    [
      { command: [...onOneCore, ...search], cwd, status: 1 },
      { command: [...onOneCore, 'run', ...app], cwd },
    ],
    3,
  );
  return [{ ...all, ms: all.ms / runs }, one];
}

/**
 * One order of the same app in Chromium, and one Playwright run of its flow. Each has a share of the browser's start.
 * @param {string} tickscope
 * @returns {Cost[]}
 */
export function chromiumOrder(tickscope) {
  const cwd = installed('apps');
  // With no failure to explain, every run is one of the search's.
  const scenario = readFileSync(join(cwd, 'search.toml'), 'utf8');
  writeFileSync(join(cwd, 'passing.toml'), scenario.replace(/^assert = .*/m, 'assert = "true"'));
  const options = `--engine=real --scenario=passing.toml --max-runs=${ORDERS_IN_CHROMIUM} --budget=1h --format=json`;
  const search = [tickscope, 'explore', 'react/dist', ...options.split(' ')];
  const { runs } = JSON.parse(spawnSync(search[0], search.slice(1), { cwd, encoding: 'utf8' }).stdout);
  const peer = ['node', join(here, 'playwright.mjs'), 'react/dist', 'passing.toml', `${runs}`];
  return inFolder(cwd, [search, peer], 3).map((cost) => ({ ...cost, ms: cost.ms / runs }));
}

/**
 * One request to an Express app, with its share of the start-up, and the same in Node.
 * @param {string} tickscope
 * @returns {Cost[]}
 */
export function expressRequest(tickscope) {
  const cwd = installed('servers');
  cpSync(join(here, 'workloads/express.cjs'), join(cwd, 'express.cjs'));
  const commands = [[tickscope, 'run', '--host=node'], ['node']].map((start) => [...start, 'express.cjs']);
  return inFolder(cwd, commands, 3).map((cost) => ({ ...cost, ms: cost.ms / REQUESTS }));
}

/**
 * Some of TanStack Query's own tests, and the same under Vitest.
 * @type {(tickscope: string, folder: string, options: string[], runs: number) => Cost[]}
 */
export function queryTests(tickscope, folder, options, runs) {
  // Six of these fail in Vitest too.
  const status = folder === 'react-query' ? 1 : 0;
  const commands = [
    [tickscope, 'test', folder, ...options],
    ['node_modules/.bin/vitest', 'run', folder],
  ];
  return inFolder(installed('test-suites'), commands, runs, status);
}

/** @type {(cwd: string, commands: string[][], runs: number, status?: number) => Cost[]} */
const inFolder = (cwd, commands, runs, status = 0) =>
  measure(
    commands.map((command) => ({ command, cwd, status })),
    runs,
  );
