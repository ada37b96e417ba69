// Puts the probe in the place of Jest's default `testRunner`. Naming it in the configuration would change the key of
// Jest's cache, and every run would compile the project again.

const { createRequire, Module } = require('node:module');
const { join } = require('node:path');
const { job } = require('./job.cjs');

// Under pnpm, a package can be found only from the one that needs it.
let path = join(job.package, 'package.json');
for (const name of ['@jest/core', 'jest-config', 'jest-circus/runner'])
  path = createRequire(path).resolve(name);

/** @type {Function | undefined} */
let circus;

/** @param {any[]} args */
function run(...args) {
  // Jest's workers have this script by now, and what a test forks must not get it.
  process.execArgv = process.execArgv.filter((it) => !it.endsWith(__filename));
  if (!circus) {
    delete require.cache[path];
    circus = require(path).default ?? require(path);
    require.cache[path] = standIn;
  }
  require('./jest-environment.cjs').watchEnvironment(args[2], args[4]);
  return circus?.(...args);
}

const standIn = Object.assign(new Module(path), { filename: path, loaded: true, exports: run });
require.cache[path] = standIn;
