// Runs fixtures in Node.
import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { Script } from 'node:vm';

const RUN_LIMIT_MS = 30_000;

/**
 * @param {number} major
 * @returns {Promise<import('./engines.mjs').Engine>}
 */
export async function startNode(major) {
  for (const node of [process.env[`NODE${major}`] ?? `node${major}`, process.execPath]) {
    const version = spawnSync(node, ['--version'], { encoding: 'utf8' }).stdout?.trim();
    if (version?.startsWith(`v${major}.`))
      return { version, run: async (fixture) => run(node, fixture), close: async () => {} };
  }
  throw new Error(
    `Node ${major} was not found: put it on the PATH as node${major}, or name it in NODE${major}`,
  );
}

/** @type {(node: string, fixture: import('./fixture.mjs').Fixture) => string[]} */
function run(node, { file, compiled }) {
  const source = compiled[basename(file)];
  if (source === undefined) return linesPrintedBy(node, file);
  // The compiled copy stands beside the fixture, where its imports resolve.
  const target = `${file}.${parsesAsScript(source) ? 'cjs' : 'mjs'}`;
  writeFileSync(target, source, { flag: 'wx' });
  try {
    return linesPrintedBy(node, target);
  } finally {
    rmSync(target);
  }
}

/** @param {string} source */
function parsesAsScript(source) {
  try {
    return Boolean(new Script(source));
  } catch {
    return false;
  }
}

/** @type {(node: string, file: string) => string[]} */
function linesPrintedBy(node, file) {
  const { stdout, error } = spawnSync(node, [file], { encoding: 'utf8', timeout: RUN_LIMIT_MS });
  if (error) throw error;
  return stdout.split('\n').slice(0, -1);
}
