// One race in React, Vue and Svelte: `explore` finds it at its source line, and Chromium confirms it.
// APPS names the folder that holds the apps, installed and built.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { commandsIn } from './commands.mjs';

const { explore, confirm } = commandsIn(process.env.APPS ?? '');
const OPTIONS = ['--scenario', 'search.toml', '--timeout', '5m'];

for (const [app, engine, file, line] of /** @type {const} */ ([
  ['react/dist', 'simulator', 'Search.tsx', 9],
  ['vue/dist', 'simulator', 'Search.vue', 6],
  ['svelte/dist', 'simulator', 'Search.svelte', 5],
  ['react', 'simulator', 'Search.tsx', 9],
  ['react/dist', 'real', 'Search.tsx', 9],
  ['vue/dist', 'real', 'Search.vue', 6],
  ['svelte/dist', 'real', 'Search.svelte', 5],
])) {
  test(`${app} with --engine ${engine}`, async () => {
    const { status, said, report } = await explore(app, ...OPTIONS, '--engine', engine, '--max-runs', '12');
    assert.equal(status, 1, said);
    const { race, schedule, page } = report.outcomes.find((/** @type {any} */ it) => it.failed);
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
    const confirmed = await confirm(app, ...OPTIONS, '--schedule', schedule);
    assert.equal(confirmed.status, 0, confirmed.said);
    assert.match(confirmed.said, /cow\n +failure/);
  });
}
