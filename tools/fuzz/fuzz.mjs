#!/usr/bin/env node
// Runs random programs in tickscope and in a real engine, and shrinks each difference to a fixture.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ENGINES } from '../record/engines.mjs';
import { canBeForced } from './force.mjs';
import { generators } from './generators.mjs';
import { VERDICTS, judge, listedOutcomes, writeFixture } from './judge.mjs';
import { nodeOrders, pageOrders, sourceOrders } from './orders.mjs';
import { regexps } from './regexps.mjs';
import { statements } from './statements.mjs';
import { serverOrders } from './servers.mjs';
import { grow, shrink, textOf } from './tree.mjs';
import { values } from './values.mjs';

const KINDS = {
  page: { grammar: pageOrders, depth: 6, host: 'chromium', extension: 'js' },
  sources: { grammar: sourceOrders, depth: 4, host: 'chromium', extension: 'js' },
  node: { grammar: nodeOrders, depth: 6, host: 'node', extension: 'cjs' },
  servers: { grammar: serverOrders, depth: 5, host: 'node', extension: 'cjs' },
  values: { grammar: values, depth: 6, host: 'node', extension: 'cjs' },
  statements: { grammar: statements, depth: 7, host: 'node', extension: 'cjs' },
  regexps: { grammar: regexps, depth: 5, host: 'node', extension: 'cjs' },
  generators: { grammar: generators, depth: 6, host: 'node', extension: 'cjs' },
};
/** Of one program's orders. */
const MOST_FORCED = 6;
const USAGE = `usage: fuzz.mjs [--in ENGINE] [--from SEED] [--count 50] [--shrink 60] [--out target/fuzz] [--listed] [${Object.keys(KINDS).join('|')}]...
--shrink is how many smaller programs to try for each difference. Exits with 1 if there is one.
--listed checks the other direction: the engine must print each order that \`explore\` lists, once it is slowed down.`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    in: { type: 'string' },
    from: { type: 'string', default: `${Date.now() % 1e9}` },
    count: { type: 'string', default: '50' },
    shrink: { type: 'string', default: '60' },
    out: { type: 'string', default: 'target/fuzz' },
    listed: { type: 'boolean' },
    help: { type: 'boolean', short: 'h' },
  },
});
const [from, count, tries] = [options.from, options.count, options.shrink].map(Number);
const isValid = positionals.every((name) => name in KINDS) && (options.in ?? 'node') in ENGINES;
if (options.help || !isValid || ![from, count, tries].every(Number.isInteger)) {
  console.error(USAGE);
  process.exit(options.help ? 0 : 2);
}

/** @type {(name: string, kind: typeof KINDS.page, scratch: string) => Promise<void>} */
async function fuzz(name, { grammar, depth, extension, host: usualHost }, scratch) {
  const host = options.in ?? usualHost;
  const engine = await ENGINES[host]();
  const verdictOn = (/** @type {string} */ text) =>
    judge(engine, host, writeFixture(join(scratch, `program.${extension}`), host, text));
  const counts = { agrees: 0, varies: 0, differs: 0, unlisted: 0 };
  for (let seed = from; seed < from + count; seed++) {
    const tree = grow(grammar, seed, depth);
    let last = await verdictOn(textOf(tree));
    const { verdict } = last;
    counts[verdict]++;
    if (verdict === 'agrees' || verdict === 'varies') continue;

    const stillFails = async (/** @type {string} */ text) => {
      const judged = await verdictOn(text);
      if (judged.verdict === verdict) last = judged;
      return judged.verdict === verdict;
    };
    const file = join(options.out, `${name}-${seed}.${extension}`);
    mkdirSync(options.out, { recursive: true });
    writeFixture(file, host, textOf(await shrink(grammar, tree, stillFails, tries)));
    console.log(
      `${file}: ${VERDICTS[verdict]}\n  ${host}: ${last.theirs.join(' ')}\n  run: ${last.ours.join(' ')}`,
    );
    process.exitCode = 1;
  }
  await engine.close();
  console.log(`${name}, seeds ${from} to ${from + count - 1}, against ${engine.version}:`);
  for (const [verdict, times] of /** @type {[keyof typeof counts, number][]} */ (Object.entries(counts)))
    console.log(`${times}`.padStart(6), VERDICTS[verdict]);
}

/** @type {typeof fuzz} */
async function forceListed(name, { grammar, depth, extension, host }, scratch) {
  const counts = { forced: 0, listed: 0 };
  for (let seed = from; seed < from + count; seed++) {
    const text = textOf(grow(grammar, seed, depth));
    const { file } = writeFixture(join(scratch, `program.${extension}`), host, text);
    for (const outcome of listedOutcomes(file, host).slice(0, MOST_FORCED)) {
      counts.listed++;
      if (canBeForced(file, host, outcome)) {
        counts.forced++;
        continue;
      }
      mkdirSync(options.out, { recursive: true });
      const kept = writeFixture(join(options.out, `${name}-${seed}.${extension}`), host, text);
      console.log(
        `${kept.file}: ${host} was not made to print ${outcome.lines.join(' ')} (${outcome.schedule})`,
      );
      process.exitCode = 1;
    }
  }
  console.log(
    `${name}, seeds ${from} to ${from + count - 1}: ${counts.forced} of ${counts.listed} listed orders were forced`,
  );
}

const scratch = mkdtempSync(join(tmpdir(), 'fuzz-'));
try {
  for (const [name, kind] of Object.entries(KINDS))
    if (!positionals.length || positionals.includes(name))
      await (options.listed ? forceListed : fuzz)(name, kind, scratch);
} finally {
  rmSync(scratch, { recursive: true });
}
