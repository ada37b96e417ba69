// What the timeline draws: for each lane its steps, and the waits before them, stacked where they overlap.

import { isCheckpoint, lanesOf } from './lanes.js';

/** @import { Axis } from './axis.js' */
/** @import { Entry, Run } from './run.js' */

/**
 * @typedef {'wait' | 'late' | 'run'} Look Not yet due; ready but kept waiting; running.
 * @typedef {{ from: number, to: number, row: number, label: string }} Bar
 * @typedef {{ lane: string, rows: number } & Record<Look, Bar[]>} Track
 */

const MOST_ROWS = 24;
const FRAME_MS = 1000 / 60;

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
  const tracks = lanesOf(run).map((lane) => {
    const waits = isCheckpoint(lane) ? [] : run.entries.filter((entry) => entry.lane === lane);
    const framed = lane === 'frame' || lane === 'rendering';
    const { rowOf, rows } = stack(waits, framed ? 1 : MOST_ROWS);
    /** @type {Track} */
    const track = { lane, rows, wait: [], late: [], run: [] };

    for (const entry of waits) {
      const row = rowOf.get(entry) ?? 0;
      const from = axis.ofMoment(entry.queued);
      const to = axis.ofMoment(
        entry.step === null ? Math.min(entry.left, run.end) : run.steps[entry.step].first,
      );
      const lateMs = framed ? entry.queuedMs + FRAME_MS : entry.readyMs;
      const ready = Math.min(to, Math.max(from, axis.ofTime(lateMs)));
      if (ready > from) track.wait.push({ from, to: ready, row, label: framed ? '' : entry.label });
      if (to > ready) track.late.push({ from: ready, to, row, label: 'kept waiting' });
    }
    let row = 0;
    for (const step of run.steps.filter((candidate) => candidate.lane === lane)) {
      // A task's later listeners have no entry, and stay in its row.
      row = rowOf.get(step.entry) ?? row;
      rowOfStep[step.id] = row;
      const [from, to] = axis.ofStep(step);
      track.run.push({ from, to, row, label: step.label });
    }
    return track;
  });
  return { tracks, rowOfStep };
}
