#!/usr/bin/env node
// Records what real engines print for fixtures, into NAME.recorded.json beside each.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { ENGINES, distinctOutputs } from './engines.mjs';
import { loadFixture, unrecordedFixtures } from './fixture.mjs';

/**
 * @import { Output } from './engines.mjs'
 * @import { Fixture } from './fixture.mjs'
 */

const NAMES = Object.keys(ENGINES);
const FIXTURES = fileURLToPath(new URL('../../js-fixtures', import.meta.url));
const USAGE = `usage: record.mjs [--in ${NAMES}] [--runs 5] [FILE...]
With no FILE, records the fixtures that have no recording. See js-fixtures/README.md.`;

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
  const kept = NAMES.filter((engine) => engines.includes(engine)).map((engine) => [engine, parts[engine]]);
  writeFileSync(recording, `${JSON.stringify(Object.fromEntries(kept), null, 1)}\n`);
}

/** @type {(title: string, error: unknown) => void} */
function complain(title, error) {
  console.error(`${title}: ${error}`);
  process.exitCode = 1;
}

/**
 * @param {string} name
 * @param {Fixture[]} fixtures
 * @param {number} runs
 */
async function recordIn(name, fixtures, runs) {
  const engine = await ENGINES[name]();
  for (const fixture of fixtures) {
    const title = `${name} ${relative('.', fixture.file)}`;
    try {
      const outputs = await distinctOutputs(engine, fixture, runs);
      save(fixture, name, { version: engine.version, outputs });
      for (const output of outputs) console.log(`${title}: ${output.runs}x ${output.lines.join(' | ')}`);
    } catch (error) {
      complain(title, error);
    }
  }
  await engine.close();
}

const { values: options, positionals: files } = parseArgs({
  allowPositionals: true,
  options: { in: { type: 'string' }, runs: { type: 'string' }, help: { type: 'boolean', short: 'h' } },
});
const names = options.in?.split(',') ?? NAMES;
const runs = Number(options.runs ?? 5);
if (options.help || !(runs >= 1) || !names.every((name) => NAMES.includes(name))) {
  console.error(USAGE);
  process.exit(options.help ? 0 : 2);
}

const fixtures = (files.length > 0 ? files : unrecordedFixtures(FIXTURES)).map(loadFixture);
for (const name of names) {
  const wanted = fixtures.filter((fixture) => fixture.engines.includes(name));
  if (wanted.length > 0) await recordIn(name, wanted, runs).catch((error) => complain(name, error));
}
