// Runs Node's own tests of its public modules in the simulator, and compares the failures with expected-failures.txt.

import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

const USAGE = `usage: node tools/node/node-tests.mjs TICKSCOPE TESTS [--only PATTERN] [--failing] [--update] [--verbose]
TESTS is the folder test/parallel of denoland/node_test at c5baef08e669. --failing runs only the expected failures.`;
const LIST = new URL('expected-failures.txt', import.meta.url);
const AREA = /^test-(buffer|event|timers|stream|net|http)(s|(?<=stream)\d)?[-.].*js$/;
/** Node's insides, a flag of its own, or a helper that `common/` doesn't stand in for. */
const NOT_PUBLIC =
  /^\/\/ Flags:|['"](node:)?(internal\/|_http_|_stream_)|process\.binding|\.\.\/common\/(?!countdown|tmpdir)/m;

const flag = /** @type {const} */ ({ type: 'boolean' });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: '' }, failing: flag, update: flag, verbose: flag },
});
if (positionals.length !== 2) {
  console.error(USAGE);
  process.exit(2);
}
const [tickscope, source] = positionals.map((path) => resolve(path));
const root = mkdtempSync(join(tmpdir(), 'node-tests-'));
cpSync(new URL('common', import.meta.url), join(root, 'common'), { recursive: true });

const expected = new Set(readFileSync(LIST, 'utf8').split('\n').filter(Boolean));
const all = readdirSync(source).filter(
  (name) => AREA.test(name) && !NOT_PUBLIC.test(readFileSync(join(source, name), 'utf8')),
);
const chosen = all.filter(
  (name) => new RegExp(values.only).test(name) && (!values.failing || expected.has(name)),
);
const failing = new Set(expected);

/** @type {(name: string) => Promise<string | undefined>} What it printed, if it failed. */
function run(name) {
  const file = join(root, 'parallel', name);
  cpSync(join(source, name), file);
  const args = ['run', file, '--host', 'node26', '--root', root, '--timeout', '30s'];
  return new Promise((done) =>
    execFile(tickscope, args, (error, stdout, stderr) =>
      done(!error && stdout.includes('the test ended well') ? undefined : stdout + stderr),
    ),
  );
}

const queue = chosen.values();
const lanes = Array.from({ length: availableParallelism() }, async () => {
  for (const name of queue) {
    const output = await run(name);
    if (output === undefined) failing.delete(name);
    else failing.add(name);
    if (output !== undefined && values.verbose) console.log(`--- ${name}\n${output.slice(-1500)}`);
  }
});
await Promise.all(lanes);
rmSync(root, { recursive: true });

for (const area of ['buffer', 'event', 'timers', 'stream', 'net', 'http', undefined]) {
  const names = all.filter((name) => !area || AREA.exec(name)?.[1] === area);
  console.log(
    `${area ?? 'all'}: ${names.filter((name) => !failing.has(name)).length} of ${names.length} pass`,
  );
}
if (values.update)
  writeFileSync(
    LIST,
    [...failing]
      .sort()
      .map((name) => `${name}\n`)
      .join(''),
  );
else {
  const surprises = chosen.filter((name) => failing.has(name) !== expected.has(name));
  for (const name of surprises)
    console.log(`${name} ${failing.has(name) ? 'fails' : 'passes, and is listed as failing'}`);
  process.exitCode = Number(surprises.length > 0);
}
