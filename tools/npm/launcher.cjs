#!/usr/bin/env node
// Starts the binary of this platform's package, and ends as it does.
'use strict';

const { spawn } = require('node:child_process');

const isWindows = process.platform === 'win32';
const name = `@tickscope/${process.platform}-${process.arch}`;

/**
 * @param {string} message
 * @returns {never}
 */
function giveUp(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

function findBinary() {
  try {
    return require.resolve(`${name}/tickscope${isWindows ? '.exe' : ''}`);
  } catch {
    return giveUp(
      `tickscope's binary is in the optional package ${name}, which isn't installed.\n` +
        'Install again without --omit=optional, and with no node_modules or lock file from another platform.\n' +
        'There are binaries for Linux (glibc), macOS and Windows, on x64 and arm64; elsewhere, build it with Cargo.',
    );
  }
}

const binary = findBinary();
/** @type {NodeJS.Signals[]} */
const signals = isWindows ? ['SIGINT'] : ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'];
// On Windows the console has told the child too, and `kill` would end it without its report.
for (const signal of signals) process.on(signal, () => isWindows || child.kill(signal));

const child = spawn(binary, process.argv.slice(2), { stdio: 'inherit' });
child.on('error', (error) => giveUp(`cannot start ${binary}: ${error.message}`));
child.on('exit', (status, signal) => {
  for (const handled of signals) process.removeAllListeners(handled);
  process.exitCode = status ?? 1;
  if (signal) process.kill(process.pid, signal);
});
