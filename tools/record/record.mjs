#!/usr/bin/env node
// Records what real engines print for fixtures, into NAME.recorded.json beside each.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { startBrowser } from './browser.mjs';
import { ENGINES, loadFixture, unrecordedFixtures } from './fixture.mjs';
import { startNode } from './node.mjs';

/**
 * @import { Fixture } from './fixture.mjs'
 * @typedef {{ runs: number, lines: string[] }} Output
 * @typedef {object} Engine
 * @property {string} version
 * @property {(fixture: Fixture) => Promise<string[]>} run The lines of one run.
 * @property {() => Promise<void>} close
 */

const FIXTURES = fileURLToPath(new URL('../../js-fixtures', import.meta.url));
const USAGE = `usage: record.mjs [--in ${ENGINES}] [--runs 5] [FILE...]
With no FILE, records the fixtures that have no recording. See js-fixtures/README.md.`;

/**
 * The distinct outputs of several runs, the most frequent first.
 * @param {Engine} engine
 * @param {Fixture} fixture
 * @param {number} runs
 */
async function distinctOutputs(engine, fixture, runs) {
  /** @type {Map<string, Output>} */
  const outputs = new Map();
  for (let run = 0; run < runs; run++) {
    const lines = await engine.run(fixture);
    const key = JSON.stringify(lines);
    outputs.set(key, { runs: (outputs.get(key)?.runs ?? 0) + 1, lines });
  }
  return [...outputs.values()].toSorted((a, b) => b.runs - a.runs);
}

/**
 * Replaces one engine's part of a recording, and drops the engines that the fixture no longer names.
 * @param {Fixture} fixture
 * @param {string} name
 * @param {{ version: string, outputs: Output[] }} part
 */
function save({ recording, engines }, name, part) {
  const parts = {
    ...(existsSync(recording) ? JSON.parse(readFileSync(recording, 'utf8')) : {}),
    [name]: part,
  };
  const kept = ENGINES.filter((engine) => engines.includes(engine)).map((engine) => [engine, parts[engine]]);
  writeFileSync(recording, `${JSON.stringify(Object.fromEntries(kept), null, 1)}\n`);
}

/**
 * @param {string} name
 * @param {Fixture[]} fixtures
 * @param {number} runs
 */
async function recordIn(name, fixtures, runs) {
  const engine = name === 'node' ? startNode() : await startBrowser(name);
  for (const fixture of fixtures) {
    const title = `${name} ${relative('.', fixture.file)}`;
    try {
      const outputs = await distinctOutputs(engine, fixture, runs);
      save(fixture, name, { version: engine.version, outputs });
      for (const output of outputs) console.log(`${title}: ${output.runs}x ${output.lines.join(' | ')}`);
    } catch (error) {
      console.error(`${title}: ${error}`);
      process.exitCode = 1;
    }
  }
  await engine.close();
}

const { values: options, positionals: files } = parseArgs({
  allowPositionals: true,
  options: { in: { type: 'string' }, runs: { type: 'string' }, help: { type: 'boolean', short: 'h' } },
});
const names = options.in?.split(',') ?? ENGINES;
const runs = Number(options.runs ?? 5);
if (options.help || !(runs >= 1) || !names.every((name) => ENGINES.includes(name))) {
  console.error(USAGE);
  process.exit(options.help ? 0 : 2);
}

const fixtures = (files.length > 0 ? files : unrecordedFixtures(FIXTURES)).map(loadFixture);
for (const name of names) {
  const wanted = fixtures.filter((fixture) => fixture.engines.includes(name));
  if (wanted.length > 0) await recordIn(name, wanted, runs);
}
