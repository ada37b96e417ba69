// One race in React, Vue and Svelte: `explore` finds it at its source line, and Chromium confirms it.
// APPS names the folder that holds the apps, installed and built.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { commandsIn } from './commands.mjs';

const { tickscope, confirm } = commandsIn(process.env.APPS ?? '');
const SCENARIO = ['--scenario', 'search.toml'];
/** The default number of runs and the default time would make this depend on the machine. */
const LIMITS = ['--max-runs', '12', '--budget', '10m', '--timeout', '5m'];

for (const [app, file, line] of [
  ['react/dist', 'Search.tsx', 9],
  ['vue/dist', 'Search.vue', 6],
  ['svelte/dist', 'Search.svelte', 5],
  ['react', 'Search.tsx', 9],
]) {
  test(`${app}`, async () => {
    const explored = await tickscope('explore', `${app}`, ...SCENARIO, ...LIMITS, '--format', 'json');
    assert.equal(explored.status, 1, explored.said);
    const { race, schedule, page } = JSON.parse(explored.stdout).outcomes.find(
      (/** @type {any} */ it) => it.failed,
    );
    assert.match(page, /cow/);
    const racers = [race.first, race.second].map(({ label, site }) => [
      label,
      site.file.split('/').pop(),
      site.line,
    ]);
    assert.deepEqual(
      racers,
      ['ca', 'c'].map((query) => [`response to GET /api/search?q=${query}`, file, line]),
    );

    if (app === 'react') return;
    const { status, said } = await confirm(`${app}`, ...SCENARIO, '--timeout', '5m', '--schedule', schedule);
    assert.equal(status, 0, said);
    assert.match(said, /cow\n +failure/);
  });
}
