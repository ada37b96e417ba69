// SPECS names a folder with Playwright's specs, installed.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { commandsIn } from './commands.mjs';

const folder = process.env.SPECS ?? '';
const { tickscope } = commandsIn(folder);

test('each spec gets its status and its cause', async () => {
  const { status, said, stdout } = await tickscope('test', '--format', 'json', '--budget', '10m');
  assert.equal(status, 1, said);
  /** @type {{ name: string, status: string, cause?: string, proof?: string }[]} */
  const tests = JSON.parse(stdout).tests;
  assert.deepEqual(
    tests.map((it) => [it.name.slice(0, 16), it.status, it.cause]),
    [
      ['racy: takes the ', 'flaky', 'answers'],
      ['sound: only a sl', 'passed', undefined],
      ['racy: shows the ', 'flaky', 'answers'],
      ['sound: shows the', 'passed', undefined],
      ['racy: reads the ', 'flaky', 'io'],
    ],
    said,
  );
  assert.match(`${tests[2].proof}`, /^`GET \/api\/search\?q=c` was .* after `GET \/api\/search\?q=ca`/);
  assert.ok(!existsSync(join(folder, 'test-results')));
});

test('a name that matches no spec is an error', async () => {
  const { status, said } = await tickscope('test', '-t', 'no such spec');
  assert.equal(status, 2, said);
});
