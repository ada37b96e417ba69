// What the simulator must make of the outside HAR files, and of Swagger UI.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test } from 'node:test';

const TICKSCOPE = resolve(process.env.TICKSCOPE ?? 'target/release/tickscope');
const CASES = resolve(process.env.SHARED ?? '../shared', 'cases');

/** @type {(cwd: string, ...args: string[]) => { status: number | null, stdout: string, stderr: string }} */
const run = (cwd, ...args) => spawnSync(TICKSCOPE, ['run', ...args], { cwd, encoding: 'utf8' });

await test('each request gets its own recorded answer, or fails with a reason', () => {
  const expected = [
    'plain 200 "/api/a"',
    'redirect 200 "/api/new"',
    'gzip 200 {"z":1}',
    'binary 0,255,128',
    '204 204 ',
    'etag 200 {"e":1}',
    'etag again 200 {"e":1}',
    'bust 200 "/api/list"',
    'latin1 café',
    'dropped THROWS TypeError',
    'graphql Cart 200 {"data":"Cart"}',
    'graphql User 200 {"data":"User"}',
    'graphql never recorded THROWS TypeError',
    'sse THROWS Error',
    'socket hi',
    'done',
  ];
  const folder = join(CASES, 'har');
  for (const scenario of ['full.toml', 'attach.toml']) {
    const { stdout, stderr } = run(folder, 'site', '--scenario', scenario);
    assert.deepEqual(stdout.trimEnd().split('\n'), expected);
    assert.match(stderr, /has POST \/graphql only with another `operationName`/);
    assert.match(stderr, /has no body for GET \/api\/sse/);
  }
  assert.equal(run(folder, 'same-body-attach.js', '--scenario', 'attach.toml').stdout, '{"data":"Cart"}\n');
});

await test('Swagger UI finishes its flow, and uses nothing absent', (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'swagger-'));
  context.after(() => rmSync(folder, { recursive: true }));
  cpSync(join(CASES, 'swagger'), folder, { recursive: true });
  execFileSync('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: folder });
  const { status, stderr } = run(folder, 'index.html', '--timeout', '2m');
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(stderr, /doesn't supply/);
});
