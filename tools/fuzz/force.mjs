// Makes a real engine take an order that `explore` lists, by changing only how long things take.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { TICKSCOPE } from '../record/browser.mjs';

/** Timers count whole milliseconds and real code takes time, so each try stalls this much longer than the simulator did. */
const MARGINS_MS = [0, 0.5, -0.9, 1.2, 0, 0.5, -0.9, 1.2, 2.5];

/** Some orders need a script to end within the millisecond, so a second round of tries is on a machine this much faster. */
const SPEEDS = [1, 30];

/** Timers that are set in a row can fall due in different laps, if the thread pauses before the one with this number. */
const PAUSES = [0, 2, 3, 4];

/** Runs in Node. Longer timers are a faster machine. @param {number} speed @param {number} pause */
function stretchTimers(speed, pause) {
  let count = 0;
  const stretch = (/** @type {any} */ owner, /** @type {string} */ name, /** @type {number} */ at) => {
    const real = owner[name];
    owner[name] = (/** @type {any[]} */ ...args) => {
      if (++count === pause) for (const end = performance.now() + 0.6 * speed; performance.now() < end;);
      args[at] = Math.max(1, args[at] ?? 1) * speed;
      return Reflect.apply(real, owner, args);
    };
  };
  stretch(globalThis, 'setTimeout', 1);
  stretch(globalThis, 'setInterval', 1);
  stretch(require('node:timers/promises'), 'setTimeout', 0);
  stretch(AbortSignal, 'timeout', 0);
}

/**
 * Runs in Node, ahead of the program. It adds no task, and holds back nothing but the answers of the thread pool.
 * @param {number[]} times When the simulator printed each line. @param {number} margin @param {number} speed
 */
function slowDown(times, margin, speed) {
  const fs = require('node:fs');
  /** @type {string[]} */
  const lines = [];
  let start = 0;
  const spinUntil = (/** @type {number} */ time) => {
    while (performance.now() - start < time);
  };
  /** @type {(left: number, printed: number) => void} Stalls once the task and its microtasks have set their timers. */
  const afterTask = (left, printed) => {
    if (printed !== lines.length) return;
    if (left > 0) queueMicrotask(() => afterTask(left - 1, printed));
    else if (times[printed] - times[printed - 1] > 0.09 * speed) spinUntil(times[printed] + margin);
  };
  console.log = (line) => {
    if (lines.length === 0) start = performance.now() - times[0];
    spinUntil(times[lines.length] ?? 0);
    afterTask(40, lines.push(line));
  };
  process.on('exit', () => fs.writeSync(1, JSON.stringify(lines)));
  return lines;
}

/**
 * Runs in Node too. A file's status comes at once, or else when the line that it prints is next.
 * @param {string[]} lines Those printed so far. @param {string[]} wanted
 */
function holdThreadPool(lines, wanted) {
  /** @type {any} */
  const fs = require('node:fs');
  const { stat } = fs;
  /** @type {{ path: string, callback: () => void, place: number }[]} */
  const asked = [];
  /** @type {(left: number) => void} Once the task is over, its calls finish in the wanted order. */
  const begin = (left) => {
    if (left > 0) return queueMicrotask(() => begin(left - 1));
    for (const { path, callback, place } of asked.splice(0).sort((a, b) => a.place - b.place)) {
      const isEarly = () => lines.length < place && performance.now() < 4000;
      stat(path, () => (isEarly() ? fs.stat(path, callback) : callback()));
      // The thread pool gets time to finish, so that the next poll phase has the answer.
      for (const end = performance.now() + 0.2; performance.now() < end;);
    }
  };
  /** @type {(path: string, callback: () => void) => void} */
  fs.stat = function (path, callback) {
    const place = wanted.indexOf(/log\("(\w+)"/.exec(`${callback}`)?.[1] ?? '');
    if (asked.push({ path, callback, place }) === 1) begin(30);
  };
}

/** The first use of these takes Node tens of milliseconds, which the simulator leaves out. */
const WARM_UP = `['stream', 'readline', 'timers/promises', 'async_hooks'].forEach(require);
new Response('').body.pipeThrough(new TransformStream()); new WritableStream(); AbortSignal.any([]); new MessageChannel().port1.close();`;

/** @type {(file: string, schedule: string) => number[]} */
function printTimes(file, schedule) {
  const args = ['explain', file, '--host', 'node', '--format', 'json', '--schedule', schedule];
  /** @type {{ steps: { actions: { effect: { print?: unknown }, time_ms: number }[] }[] }} */
  const { steps } = JSON.parse(spawnSync(TICKSCOPE, args, { encoding: 'utf8', maxBuffer: Infinity }).stdout);
  return steps.flatMap((step) => step.actions ?? []).flatMap((it) => (it.effect.print ? it.time_ms : []));
}

/** @type {(file: string, host: string, outcome: { lines: string[], schedule: string }) => boolean} */
export function canBeForced(file, host, { lines, schedule }) {
  if (host !== 'node') return spawnSync(TICKSCOPE, ['confirm', file, '--schedule', schedule]).status === 0;
  const [times, preload] = [printTimes(file, schedule), `${file}.slow.cjs`];
  const tries = PAUSES.flatMap((pause) =>
    SPEEDS.flatMap((speed) => MARGINS_MS.map((margin) => [speed, margin, pause])),
  );
  // A timer that waits for several laps needs a machine that never stalls.
  const neverStalling = PAUSES.map((pause) => [Math.max(...SPEEDS), 0, pause, 0]);
  return [...neverStalling, ...tries].some(([speed, margin, pause, pace = speed]) => {
    const stretched = JSON.stringify(times.map((time) => time * pace));
    const slowed = `(${slowDown})(${stretched}, ${margin * speed}, ${speed})`;
    const held = `(${holdThreadPool})(${slowed}, ${JSON.stringify(lines)})`;
    writeFileSync(preload, `${WARM_UP}\n(${stretchTimers})(${speed}, ${pause});\n${held};`);
    const { stdout } = spawnSync(process.execPath, ['--require', preload, file], {
      encoding: 'utf8',
      timeout: 20_000,
    });
    return isDeepStrictEqual(JSON.parse(stdout || 'null'), lines);
  });
}
