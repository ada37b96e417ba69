// What the timeline draws: for each track its steps, and the waits before them, stacked where they overlap.

import { isCheckpoint, tracksOf } from './queues.js';
import { say } from './words.js';

/** @import { Axis } from './axis.js' */
/** @import { Entry, Run } from './run.js' */

/**
 * @typedef {'wait' | 'late' | 'run'} Look Not yet due; ready but kept waiting; running.
 * @typedef {{ from: number, to: number, row: number, label: string, title: string, at: number }} Bar `at` is where a click leads.
 * @typedef {{ name: string, rows: number } & Record<Look, Bar[]>} Track
 */

const MOST_ROWS = 24;
const FRAME_MS = 1000 / 60;

/** @param {Pick<Entry, 'label' | 'site'>} work */
const titleOf = ({ label, site }) => (site ? `${label} (${site.caption})` : label);

/**
 * Gives each wait the first row that is free, or shares the rows once there are too many.
 * @param {Entry[]} waits
 * @param {number} mostRows
 */
function stack(waits, mostRows) {
  /** @type {number[]} */
  const busyUntil = [];
  /** @type {Map<Entry | null, number>} */
  const rowOf = new Map();
  for (const entry of waits) {
    let row = busyUntil.findIndex((left) => left <= entry.queued);
    if (row < 0) row = busyUntil.length < mostRows ? busyUntil.length : rowOf.size % mostRows;
    busyUntil[row] = Math.max(busyUntil[row] ?? 0, entry.left);
    rowOf.set(entry, row);
  }
  return { rowOf, rows: Math.max(1, busyUntil.length) };
}

/**
 * @param {Run} run
 * @param {Axis} axis
 * @returns {{ tracks: Track[], rowOfStep: number[] }}
 */
export function layTracks(run, axis) {
  const rowOfStep = run.steps.map(() => 0);
  const tracks = tracksOf(run).map((track) => {
    const waits = isCheckpoint(track) ? [] : run.entries.filter((entry) => entry.track === track);
    const framed = track === 'frame' || track === 'rendering';
    const { rowOf, rows } = stack(waits, framed ? 1 : MOST_ROWS);
    /** @type {Track} */
    const drawn = { name: track, rows, wait: [], late: [], run: [] };

    for (const entry of waits) {
      const row = rowOf.get(entry) ?? 0;
      const from = axis.ofMoment(entry.queued);
      const to = axis.ofMoment(
        entry.step === null ? Math.min(entry.left, run.end) : run.steps[entry.step].first,
      );
      const lateMs = framed ? entry.queuedMs + FRAME_MS : entry.readyMs;
      const ready = Math.min(to, Math.max(from, axis.ofTime(lateMs)));
      const wait = {
        row,
        title: titleOf(entry),
        at: entry.step === null ? entry.queued : run.steps[entry.step].first,
      };
      if (ready > from) drawn.wait.push({ ...wait, from, to: ready, label: framed ? '' : entry.label });
      if (to > ready) drawn.late.push({ ...wait, from: ready, to, label: say('kept-waiting') });
    }
    let row = 0;
    for (const step of run.steps.filter((candidate) => candidate.track === track)) {
      // A task's later listeners have no entry, and stay in its row.
      row = rowOf.get(step.entry) ?? row;
      rowOfStep[step.id] = row;
      const [from, to] = axis.ofStep(step);
      drawn.run.push({
        from,
        to,
        row,
        label: step.label,
        title: `${say('step', { step: step.number })}: ${titleOf(step)}`,
        at: step.first,
      });
    }
    return drawn;
  });
  return { tracks, rowOfStep };
}

/**
 * The bar of a track that a pointer means: the nearest within `reach`. Its own row wins, and then a step over a wait.
 * @param {Track} track
 * @param {{ position: number, row: number, reach: number }} pointer
 */
export function barAt(track, { position, row, reach }) {
  /** @type {Bar | undefined} */
  let best;
  let least = Infinity;
  for (const bars of [track.run, track.wait, track.late]) {
    for (const bar of bars) {
      const gap = Math.max(0, bar.from - position, position - bar.to) / reach;
      const cost = gap + (bars === track.run ? 0 : 0.75) + 2 * Math.abs(bar.row - row);
      if (gap <= 1 && cost < least) [best, least] = [bar, cost];
    }
  }
  return best;
}
