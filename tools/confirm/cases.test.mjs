// Pages that need a browser: with default settings, `explore` moves to Chromium, and prints what was recorded there.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { commandsIn } from './commands.mjs';

const folder = join(process.env.SHARED ?? '', 'cases/needs-a-browser');
const pages = readdirSync(folder).filter((name) => name.endsWith('.html'));
assert.ok(pages.length >= 5);

for (const page of pages) {
  test(page, async () => {
    const { chromium } = JSON.parse(
      readFileSync(join(folder, page.replace(/html$/, 'recorded.json')), 'utf8'),
    );
    const { status, said, report } = await commandsIn(folder).explore(page);
    assert.deepEqual([status, report?.engine], [0, 'real'], said);
    assert.match(said, /searching in .*, because /);
    assert.deepEqual(report.outcomes[0].lines, chromium.outputs[0].lines);
  });
}
