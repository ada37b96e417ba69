import { execFile } from 'node:child_process';
import { TICKSCOPE } from '../record/browser.mjs';

/** @param {string} folder */
export function commandsIn(folder) {
  /** @type {(...args: string[]) => Promise<{ status: unknown, said: string, stdout: string }>} */
  const tickscope = (...args) =>
    new Promise((resolve) =>
      execFile(TICKSCOPE, args, { cwd: folder }, (error, stdout, stderr) =>
        resolve({ status: error ? (error.code ?? error.signal) : 0, said: stdout + stderr, stdout }),
      ),
    );
  const browser = process.env.CHROMIUM ? ['--browser', process.env.CHROMIUM] : [];
  return {
    tickscope,
    confirm: (/** @type {string[]} */ ...args) => tickscope('confirm', ...args, ...browser),
  };
}
