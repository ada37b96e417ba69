// The workloads that are whole npm projects. They are outside cases, so they need SHARED.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { measure, run } from './measure.mjs';

/** @typedef {import('./measure.mjs').Cost} Cost */

const MOST_ORDERS = 100;
const repository = fileURLToPath(new URL('../..', import.meta.url));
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
    run(['npm', 'install', '--no-audit', '--no-fund'], { cwd });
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
 * TanStack Query's own tests in the default order, and under Vitest.
 * @param {string} tickscope
 */
export function queryCoreTests(tickscope) {
  const cwd = installed('test-suites');
  const commands = [
    [tickscope, 'test', 'query-core', '--engine', 'simulator', '--max-runs', '1'],
    ['node_modules/.bin/vitest', 'run', 'query-core'],
  ];
  return measure(
    commands.map((command) => ({ command, cwd })),
    3,
  );
}
