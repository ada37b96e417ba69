// Packs the binary named by TICKSCOPE, installs the packages in an empty project, and runs them.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const project = mkdtempSync(join(tmpdir(), 'tickscope-install-'));
process.on('exit', () => rmSync(project, { recursive: true }));

const pack = fileURLToPath(new URL('pack', import.meta.url));
execFileSync(pack, [process.env.TICKSCOPE ?? 'target/release/tickscope', project]);
const tarballs = readdirSync(project).map((name) => `./${name}`);
writeFileSync(join(project, 'package.json'), '{}');
execFileSync('npm', ['install', '--offline', '--ignore-scripts', '--no-audit', ...tarballs], {
  cwd: project,
});

const command = join(project, 'node_modules/.bin/tickscope');
/** @type {(args: string[], input?: string) => import('node:child_process').SpawnSyncReturns<string>} */
const tickscope = (args, input) => spawnSync(command, args, { cwd: project, input, encoding: 'utf8' });

await test('there are two packages, and no install script', () => {
  const manifest = JSON.parse(readFileSync(join(project, 'node_modules/tickscope/package.json'), 'utf8'));
  assert.equal(tarballs.length, 2);
  assert.equal(manifest.scripts, undefined);
  assert.equal(Object.keys(manifest.optionalDependencies).length, 6);
});

await test('stdin, stdout and arguments pass through', () => {
  const program = 'setTimeout(() => console.log(process.argv[2])); console.log("first")';
  const { status, stdout } = tickscope(['run', '--host', 'node', '-', '--', 'two words'], program);
  assert.deepEqual([status, stdout], [0, 'first\ntwo words\n']);
});

await test('exit statuses pass through', () => {
  const programs = ['throw 1', '(', 'process.exit(42)'];
  const statuses = programs.map((code) => tickscope(['--host', 'node', '-e', code]).status);
  assert.deepEqual(statuses, [1, 2, 42]);
});

await test('signals pass through, and leave nothing running', async () => {
  for (const [signal, ending] of Object.entries({ SIGINT: [130, null], SIGTERM: [143, null] })) {
    const child = spawn(command, ['--timeout', '1h', '-e', 'console.log(1); for (;;);']);
    await once(child.stdout, 'data');
    process.kill(Number(child.pid), signal);
    // The pipes close only once the binary has ended too.
    assert.deepEqual(await once(child, 'close'), ending);
  }
});

await test('a missing binary is named', () => {
  rmSync(join(project, 'node_modules/@tickscope'), { recursive: true });
  const { status, stderr } = tickscope(['--version']);
  assert.equal(status, 2);
  assert.match(stderr, /@tickscope\/\w+-\w+, which isn't installed/);
});
