const { mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');

const path = mkdtempSync(join(tmpdir(), 'node-test-'));
process.on('exit', () => rmSync(path, { recursive: true, force: true }));

module.exports = { path, refresh() {}, resolve: (/** @type {string[]} */ ...names) => join(path, ...names) };
