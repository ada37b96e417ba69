// Runs fixtures in the Node that runs the recorder.
import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { extname } from 'node:path';

const RUN_LIMIT_MS = 30_000;

/** @returns {import('./record.mjs').Engine} */
export function startNode() {
  return { version: process.version, run: async (fixture) => run(fixture), close: async () => {} };
}

/** @param {import('./fixture.mjs').Fixture} fixture */
function run({ file, source, kind }) {
  if (extname(file) !== '.ts') return linesPrintedBy(file);
  // The compiled copy stands beside the fixture, where its imports resolve.
  const compiled = `${file}.${kind === 'module' ? 'mjs' : 'cjs'}`;
  writeFileSync(compiled, source, { flag: 'wx' });
  try {
    return linesPrintedBy(compiled);
  } finally {
    rmSync(compiled);
  }
}

/** @param {string} file */
function linesPrintedBy(file) {
  const { stdout, error } = spawnSync(process.execPath, [file], { encoding: 'utf8', timeout: RUN_LIMIT_MS });
  if (error) throw error;
  return stdout.split('\n').slice(0, -1);
}
