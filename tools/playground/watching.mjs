// `tickscope play FILE` follows the files.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { visit } from './reader.mjs';
import { folderOf, play } from './servers.mjs';

test('play runs again when an import is made, fixed or saved, and when a scenario is added', async (t) => {
  const save = (/** @type {string} */ name, /** @type {string} */ text) =>
    writeFileSync(join(folderOf(t), name), text);
  save(
    'main.mjs',
    "import word from './word.mjs'; console.log(word); fetch('/a').then(() => console.log('routed'))",
  );
  const reader = await visit(t, await play(t, join(folderOf(t), 'main.mjs')));
  assert.match(await reader.text('#notes'), /word\.mjs/);
  save('word.mjs', 'export default (');
  await reader.comesToShow('#notes', 'SyntaxError');
  save('word.mjs', "export default 'old'");
  await reader.comesToShow('#console', 'old');
  save('word.mjs', "export default 'new'");
  await reader.comesToShow('#console', 'new');
  save('main.scenario.toml', '[[route]]\nurl = "/a"');
  await reader.comesToShow('#console', 'routed');

  await reader.copyWith('#share');
  await reader.write('// typed in the page');
  save('main.mjs', "console.log('saved')");
  await reader.comesToShow('#console', 'saved');
  await reader.reload();
  assert.deepEqual(await reader.printed(), ['saved']);
  assert.ok(await reader.page.$('#programs ::-p-text(typed in the page)'));
});
