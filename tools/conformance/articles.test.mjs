// What `check` must say of the outside articles.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';

const { TICKSCOPE = 'target/release/tickscope', SHARED = '../shared' } = process.env;

/** @type {(path: string, ...options: string[]) => string} */
const check = (path, ...options) =>
  spawnSync(TICKSCOPE, ['check', '--budget', '2m', ...options, join(SHARED, path)], { encoding: 'utf8' })
    .stdout;

/** @param {string} path */
function verdicts(path) {
  /** @type {{ examples: { verdict: string }[] }} */
  const { examples } = JSON.parse(check(path, '--format', 'json'));
  return examples.map((example) => example.verdict);
}

await test('each way to state an output gets its verdict', () => {
  const expected = {
    'alert.js': ['right'],
    'console-spellings.md': Array(4).fill('right'),
    'names-the-browser.js': ['not-guaranteed'],
    'not-outputs.md': [],
    'random-delays.js': ['not-guaranteed'],
    'six-false-claims.md': Array(6).fill('wrong'),
    'two-programs-two-answers.md': ['right', 'right'],
    'unclosed-fence.md': [],
  };
  for (const [name, list] of Object.entries(expected))
    assert.deepEqual(verdicts(`cases/check/${name}`), list, name);
});

await test('an update leaves alone what is no output', () => {
  for (const name of ['not-outputs.md', 'unclosed-fence.md'])
    assert.equal(check(`cases/check/${name}`, '--diff'), '');
});

await test('the four articles are read, and only their one contest is in doubt', () => {
  const found = verdicts('articles');
  assert.deepEqual(
    found.filter((verdict) => verdict !== 'right'),
    ['not-guaranteed'],
  );
  assert(found.length > 15);
});
