// Programs that drive generators, plain and async, through jumps, loops and `finally` blocks.
// Each line shows the tick in which it happened.

const JUMPS = '«¦if (flip()) »«break¦continue¦break outer¦continue outer¦return $#¦throw $#¦return»;';

/** @type {(self: string, loops: string, sources: string) => string[]} */
const blocks = (self, loops, sources) =>
  [
    '$Self $Self',
    'try { $Self } catch (error) { log(error); $Self }',
    'try { $Self } finally { log($#); $Self }',
    'try { $Self } catch { $Self } finally { $Self }',
    `for ${loops}(const x of ${sources}) { $Self $Self }`,
    `l$#: for ${loops}(const x of ${sources}) { for (const y «in "ab"¦of plain(-$#)») { $Self if (flip()) «break¦continue» l$#; } }`,
    'for (let i = 0; i < 2; i++) { $Self log((() => i)()); }',
  ].map((it) => it.replaceAll('$Self', self));

const SHOW = `let logged, flips, ticks, queue = Promise.resolve();
const log = (value) => logged.push(ticks + ':' + (value?.name ?? JSON.stringify(value)));
const flip = () => ++flips % 3 === 0;
function* plain(id) { try { yield 1; yield 2; } finally { log('closed ' + id); } }
async function* slow(id) { try { yield 1; yield 2; } finally { log('closed ' + id); } }
function show(generate, calls) {
  queue = queue.then(async () => {
    [logged, flips, ticks] = [[], 0, 0];
    let isOver = false;
    const count = () => isOver || (ticks++, Promise.resolve().then(count));
    count();
    const it = generate();
    for (const name of calls) try { log(await it[name](7)); } catch (error) { log(error); }
    isOver = true;
    console.log(logged.join(' '));
  });
}`;
const CALLS = '["next", "«next¦return¦throw»", "«next¦next¦return¦throw»", "«next¦return»", "next"]';

/** @type {import('./tree.mjs').Grammar} */
export const generators = {
  Program: { leaves: [], branches: [`${SHOW}\n${'$Line'.repeat(20)}`] },
  Line: {
    leaves: [''],
    branches: [
      `show(function* () { outer: for (const round of «plain(0)¦[1, 2]») { $Plain } }, ${CALLS});\n`,
      `show(async function* () { outer: for «¦await »(const round of plain(0)) { $Async } }, ${CALLS});\n`,
    ],
  },
  Plain: {
    leaves: ['log($#);', 'log(yield $#);', 'yield $#;', 'log(yield* plain($#));', JUMPS],
    branches: blocks('$Plain', '', 'plain($#)'),
  },
  Async: {
    leaves: [
      'log($#);',
      'log(yield $#);',
      'yield $#;',
      'log(yield* slow($#));',
      'await «$#¦Promise.reject($#)»;',
      JUMPS,
    ],
    branches: blocks('$Async', 'await ', '«slow¦plain»($#)'),
  },
};
