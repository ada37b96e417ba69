// The real engines, by the names that recordings and `--host` give them.
import { startBrowser } from './browser.mjs';
import { startNode } from './node.mjs';

/**
 * @import { Fixture } from './fixture.mjs'
 * @typedef {{ runs: number, lines: string[] }} Output
 * @typedef {object} Engine
 * @property {string} version
 * @property {(fixture: Fixture) => Promise<string[]>} run The lines of one run.
 * @property {() => Promise<void>} close
 */

/** @type {Record<string, () => Promise<Engine>>} */
export const ENGINES = {
  chromium: () => startBrowser('chromium'),
  firefox: () => startBrowser('firefox'),
  node: () => startNode(20),
  node26: () => startNode(26),
};

/**
 * The distinct outputs of several runs, the most frequent first.
 * @param {Engine} engine
 * @param {Fixture} fixture
 * @param {number} runs
 */
export async function distinctOutputs(engine, fixture, runs) {
  /** @type {Map<string, Output>} */
  const outputs = new Map();
  for (let run = 0; run < runs; run++) {
    const lines = await engine.run(fixture);
    const key = JSON.stringify(lines);
    outputs.set(key, { runs: (outputs.get(key)?.runs ?? 0) + 1, lines });
  }
  return [...outputs.values()].toSorted((a, b) => b.runs - a.runs);
}
