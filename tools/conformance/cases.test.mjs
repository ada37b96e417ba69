// What the outside cases must show, beyond the outputs that conform.py compares.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';

/** @typedef {{ lines: string[], failed: boolean, schedule: string }} Outcome */

const { TICKSCOPE = 'target/release/tickscope', SHARED = '../shared' } = process.env;
const cases = join(SHARED, 'cases');

/** @type {(args: string[], cwd?: string) => { status: number | null, stdout: string }} */
const tickscope = (args, cwd) => spawnSync(TICKSCOPE, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 });
/** @type {(text: string) => string[]} */
const linesOf = (text) => text.split('\n').slice(0, -1);
/** @type {(file: string) => { complete: boolean, outcomes: Outcome[] }} */
const explore = (file) =>
  JSON.parse(tickscope(['explore', '--format', 'json', '--budget', '2m', file]).stdout);

/** @param {string} folder */
function programsIn(folder) {
  const names = readdirSync(join(cases, folder)).filter((name) => /\.([cm]?js|ts|html)$/.test(name));
  assert(names.length > 0);
  return names.map((name) => join(cases, folder, name));
}

await test('explain accounts for the lines that run prints', () => {
  for (const file of ['articles', 'scheduling', 'reports', 'races'].flatMap(programsIn)) {
    for (const host of file.endsWith('.html') ? ['chromium'] : ['chromium', 'node']) {
      const run = tickscope(['run', '--host', host, file]);
      if (run.status === 2) continue;
      /** @type {{ steps: { output: { text: string }[] }[] }} */
      const { steps } = JSON.parse(tickscope(['explain', '--format', 'json', '--host', host, file]).stdout);
      const explained = steps.flatMap((step) => step.output.map((line) => line.text));
      assert.deepEqual(explained, linesOf(run.stdout), `${file} on ${host}`);
    }
  }
});

await test('every buggy race is caught and replays, and no fixed one is accused', () => {
  for (const file of programsIn('races')) {
    const { complete, outcomes } = explore(file);
    const failures = outcomes.filter((outcome) => outcome.failed);
    assert.deepEqual([complete, failures.length > 0], [true, file.includes('-buggy')], file);
    for (const { lines, schedule } of failures) {
      const { status, stdout } = tickscope(['run', file, '--schedule', schedule]);
      assert.deepEqual([status, linesOf(stdout)], [1, lines], `${file} ${schedule}`);
    }
  }
});

await test("the search finds Firefox's orders too, the clamp's depth aside", () => {
  for (const file of programsIn('scheduling').filter((name) => !name.includes('clamp'))) {
    const found = explore(file).outcomes.map((outcome) => outcome.lines.join('\n'));
    const { firefox } = JSON.parse(readFileSync(file.replace(/\.\w+$/, '.recorded.json'), 'utf8'));
    for (const { lines } of firefox?.outputs ?? [])
      assert(found.includes(lines.join('\n')), `${file}: ${lines}`);
  }
});

await test("the last release's tokens replay", () => {
  const orders = linesOf(readFileSync(join(cases, 'released/schedules.jsonl'), 'utf8'));
  assert(orders.length > 0);
  for (const { case: file, host, schedule, lines, failed } of orders.map((line) => JSON.parse(line))) {
    const { status, stdout } = tickscope(['run', '--host', host, '--schedule', schedule, join(cases, file)]);
    assert.deepEqual([status, linesOf(stdout)], [Number(failed), lines], `${file} ${schedule}`);
  }
});

await test('six requests have 720 orders', () => {
  const { complete, outcomes } = explore(join(cases, 'workloads/orders.js'));
  assert.deepEqual([complete, outcomes.length], [true, 720]);
});

await test('Promises/A+ counts as Node does', () => {
  const folder = mkdtempSync(join(tmpdir(), 'tickscope-aplus-'));
  cpSync(join(cases, 'articles/aplus'), folder, { recursive: true });
  cpSync(new URL('../node_modules', import.meta.url), join(folder, 'node_modules'), { recursive: true });
  cpSync(new URL('native-adapter.cjs', import.meta.url), join(folder, 'native-adapter.cjs'));
  for (const [adapter, passing] of Object.entries({ native: 872, '000': 776, '001': 638, '002': 223 })) {
    const args = ['run', '--host', 'node', 'run-isolated.cjs', '--', `${adapter}-adapter.cjs`];
    assert.match(tickscope(args, folder).stdout, new RegExp(`^${passing} `), adapter);
  }
  rmSync(folder, { recursive: true });
});
