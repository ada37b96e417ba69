import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { TICKSCOPE } from '../record/browser.mjs';

export const BROWSER = process.env.CHROMIUM ? ['--browser', process.env.CHROMIUM] : [];

/** @type {(folder: string, env?: NodeJS.ProcessEnv) => Commands} */
export function commandsIn(folder, env = process.env) {
  /** @type {Commands['tickscope']} */
  const tickscope = (...args) =>
    new Promise((resolve) =>
      execFile(TICKSCOPE, args, { cwd: folder, env, maxBuffer: 1 << 26 }, (error, stdout, stderr) =>
        resolve({ status: error ? (error.code ?? error.signal) : 0, said: stdout + stderr, stdout }),
      ),
    );
  return {
    tickscope,
    confirm: (...args) => tickscope('confirm', ...args, ...BROWSER),
    async explore(...args) {
      // The default time would make the report depend on the machine.
      const result = await tickscope('explore', ...args, ...BROWSER, '--budget', '10m', '--format', 'json');
      return { ...result, report: result.stdout ? JSON.parse(result.stdout) : undefined };
    },
  };
}

/** A folder that lasts as long as the test file. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'confirm-'));
  after(() => rmSync(folder, { recursive: true }));
  /** @param {Record<string, string>} files */
  function write(files) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
    }
  }
  return { folder, write, ...commandsIn(folder) };
}

/**
 * @typedef {{ status: unknown, said: string, stdout: string }} Result
 * @typedef {object} Commands
 * @property {(...args: string[]) => Promise<Result>} tickscope
 * @property {(...args: string[]) => Promise<Result>} confirm
 * @property {(...args: string[]) => Promise<Result & { report: any }>} explore
 */
