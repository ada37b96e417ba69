// Runs fixtures in the Chromium or Firefox that is installed. `tickscope observe` serves them and plays their
// scenarios, as it does for `confirm`; none of their code runs in tickscope.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { format } from 'node:util';
import { runInThisContext } from 'node:vm';

/** @typedef {{ method: string, values: { source: string | null, text: string }[] }} Call */

export const TICKSCOPE =
  process.env.TICKSCOPE ?? fileURLToPath(new URL('../../target/debug/tickscope', import.meta.url));
const METHODS_KEPT = ['log', 'info', 'debug'];

/**
 * @param {string} name `chromium` or `firefox`
 * @returns {Promise<import('./engines.mjs').Engine>}
 */
export async function startBrowser(name) {
  const named = name === 'chromium' && process.env.CHROMIUM ? ['--browser', process.env.CHROMIUM] : [];
  const observer = spawn(TICKSCOPE, ['observe', name, ...named], { stdio: ['pipe', 'pipe', 'inherit'] });
  await once(observer, 'spawn').catch(() => {
    throw new Error(`cannot start ${TICKSCOPE}: run \`cargo build\`, or set TICKSCOPE`);
  });
  const [closed, lines] = [once(observer, 'close'), createInterface(observer.stdout)[Symbol.asyncIterator]()];
  async function nextAnswer() {
    const { value, done } = await lines.next();
    const answer = done ? { error: `${name} has ended` } : JSON.parse(value);
    if (answer.error) throw new Error(answer.error);
    return answer;
  }
  return {
    version: (await nextAnswer()).version,
    async run({ file, scenario, quietMs, compiled }) {
      observer.stdin.write(`${JSON.stringify({ file, scenario, quietMs, compiled })}\n`);
      return linesOf((await nextAnswer()).calls);
    },
    async close() {
      observer.stdin.end();
      await closed;
    },
  };
}

/** @param {Call[]} calls A browser shows values in its own way, so Node formats them. */
function linesOf(calls) {
  return calls
    .filter(({ method }) => METHODS_KEPT.includes(method))
    .map(({ values }) =>
      values.map(({ source, text }) => (source === null ? text : runInThisContext(`(${source})`))),
    )
    .flatMap((values) => format(...values).split('\n'));
}
