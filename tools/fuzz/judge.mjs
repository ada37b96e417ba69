// Compares what tickscope says of one program with a real engine.
import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { TICKSCOPE } from '../record/browser.mjs';
import { loadFixture } from '../record/fixture.mjs';
import { scenarioFor } from './orders.mjs';

/** An engine that prints something else gets this many runs in all, since it may print more than one order. */
const RUNS = 4;

export const VERDICTS = {
  agrees: '`run` printed what the engine did',
  varies: 'the engine varied, and `explore` lists all that it printed',
  differs: 'the engine always printed another order, which `explore` lists',
  unlisted: 'the engine printed something that `explore` does not list',
};

/** @type {(file: string, host: string, ...args: string[]) => string} */
const tickscope = (file, host, ...args) =>
  spawnSync(TICKSCOPE, [...args, '--host', host, file], { encoding: 'utf8', maxBuffer: Infinity }).stdout;

/** @type {(file: string, host: string) => { lines: string[], schedule: string }[]} */
export const listedOutcomes = (file, host) =>
  JSON.parse(tickscope(file, host, 'explore', '--format', 'json') || '{}').outcomes ?? [];

/**
 * Writes the program and its scenario, as a fixture.
 * @type {(file: string, host: string, program: string) => import('../record/fixture.mjs').Fixture}
 */
export function writeFixture(file, host, program) {
  writeFileSync(file, `// in: ${host === 'node' ? 'node20' : host}\n// quiet: 350\n${program}\n`);
  const [scenario, path] = [scenarioFor(program), file.replace(/\.\w+$/, '.scenario.toml')];
  if (scenario) writeFileSync(path, scenario);
  else rmSync(path, { force: true });
  return loadFixture(file);
}

/**
 * @param {import('../record/engines.mjs').Engine} engine
 * @param {string} host
 * @param {import('../record/fixture.mjs').Fixture} fixture
 * @returns {Promise<{ verdict: keyof typeof VERDICTS, ours: string[], theirs: string[] }>}
 */
export async function judge(engine, host, fixture) {
  const ours = tickscope(fixture.file, host, 'run').split('\n').slice(0, -1);
  const seen = [];
  while (seen.length < RUNS) {
    seen.push(await engine.run(fixture));
    if (isDeepStrictEqual(seen.at(-1), ours)) return { verdict: 'agrees', ours, theirs: ours };
  }
  const outcomes = listedOutcomes(fixture.file, host);
  const unlisted = seen.find((lines) => !outcomes.some((outcome) => isDeepStrictEqual(outcome.lines, lines)));
  if (unlisted) return { verdict: 'unlisted', ours, theirs: unlisted };
  const [first] = seen;
  return {
    verdict: seen.every((lines) => isDeepStrictEqual(lines, first)) ? 'differs' : 'varies',
    ours,
    theirs: first,
  };
}
