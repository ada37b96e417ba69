// The run, unpacked from the page's data, and what is true at each of its moments.

/**
 * @typedef {{ file: number | null, line: number, column: number, caption: string }} Site
 * @typedef {Run['steps'][number]} Step
 * @typedef {Run['entries'][number]} Entry
 * @typedef {Run['flags'][number]} Flag
 * @typedef {ReturnType<typeof unpack>} Run
 * @typedef {ReturnType<typeof sceneAt>} Scene
 * @typedef {{ count: number, first: Entry[] }} Group How many entries wait in one place, and the first few.
 */

const SHOWN_IN_A_GROUP = 12;

/** @param {import('./data.js').Data} data */
export function unpack(data) {
  const { texts } = data;
  const text = (/** @type {number | null} */ index) => (index === null ? '' : texts[index]);
  /** @type {Site[]} */
  const sites = data.sites.map(([file, line, column, caption]) => {
    return { file, line, column, caption: texts[caption] };
  });
  const siteOf = (/** @type {number | null} */ index) => (index === null ? null : sites[index]);
  const end = data.moments.length - 1;
  const callsOf = (/** @type {import('./data.js').Stack} */ stack) =>
    stack.map(([name, site]) => ({ name: texts[name], site: siteOf(site) }));

  const entries = data.cards.map((row, id) => {
    const [track, label, waitingLabel, site, isCallback, promise, subscribed, queued, left, dueMs, step] =
      row;
    const queuedMs = queued === null ? 0 : data.moments[queued][0];
    return {
      id,
      track: texts[track],
      label: texts[label],
      waitingLabel: text(waitingLabel),
      site: siteOf(site),
      isCallback,
      promise,
      born: subscribed ?? queued ?? 0,
      queued: queued ?? Infinity,
      left: left ?? Infinity,
      queuedMs,
      readyMs: dueMs ?? queuedMs,
      step,
    };
  });
  const entryOf = (/** @type {number | null} */ index) => (index === null ? null : entries[index]);
  const steps = data.steps.map(
    ([number, first, track, kind, label, detail, phase, site, cause, card, input, endMs], id) => ({
      id,
      number,
      first,
      last: (data.steps[id + 1]?.[1] ?? end + Number(data.interrupted)) - 1,
      track: texts[track],
      kind: texts[kind],
      label: texts[label],
      detail: text(detail),
      phase: text(phase),
      site: siteOf(site),
      cause,
      entry: entryOf(card),
      input: entryOf(input),
      startMs: data.moments[first][0],
      endMs,
    }),
  );
  const byDue = entries.toSorted((a, b) => a.readyMs - b.readyMs);

  return {
    host: data.host,
    files: data.files.map((file) => ({ ...file, lines: file.text.split('\n') })),
    steps,
    lastNumber: steps.reduce((last, { number }) => Math.max(last, number), 0),
    entries,
    byDue,
    byTurn: inRunningOrder(byDue),
    end,
    timeAt: (/** @type {number} */ at) => data.moments[at][0],
    sentenceAt: (/** @type {number} */ at) => texts[data.moments[at][1]],
    stackAt: (/** @type {number} */ at) => callsOf(data.stacks[data.moments[at][2] ?? -1] ?? []),
    /** The place of a failure, which need not be on the stack. */
    siteAt: (/** @type {number} */ at) => siteOf(data.moments[at][3]),
    prints: data.prints.map(([at, stderr, line]) => ({ at, stderr, text: texts[line] })),
    promises: data.promises.map(([name, site, made, settled], id) => ({
      id,
      name: texts[name],
      site: siteOf(site),
      made,
      settled: settled?.[0] ?? Infinity,
      state: settled?.[1],
      value: text(settled?.[2] ?? null),
    })),
    flags: data.flags.map((flag) => ({
      ...flag,
      site: siteOf(flag.site),
      related: flag.related.map(([site, caption]) => ({ site: sites[site], text: caption })),
      stack: callsOf(flag.stack),
    })),
    unlisted: data.unlisted.map(([sort, at]) => ({ sort, at })),
    answers: data.answers && {
      lines: data.answers.lines.map(([line, at, whyNext, comesLater]) => ({
        text: texts[line],
        at,
        whyNext,
        comesLater,
      })),
      others: data.answers.others.map((order) => order.map(text)),
      complete: data.answers.complete,
    },
  };
}

/**
 * An entry that never ran keeps its place behind those that were ready before it.
 * @template {{ track: string, step: number | null }} T
 * @param {T[]} byDue
 */
function inRunningOrder(byDue) {
  /** @type {Map<string, number>} */
  const latest = new Map();
  const ranked = byDue.map((entry) => {
    const before = latest.get(entry.track) ?? 0;
    latest.set(entry.track, Math.max(before, entry.step ?? 0));
    return { entry, rank: entry.step ?? before };
  });
  return ranked.toSorted((a, b) => a.rank - b.rank).map(({ entry }) => entry);
}

/**
 * How many of the indices below `length` come before the first that fails `holds`.
 * @param {number} length
 * @param {(index: number) => boolean} holds
 */
export function partitionPoint(length, holds) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The step that a moment belongs to. The end of the run has none, unless it came within a step.
 * @param {Run} run
 * @param {number} at
 * @returns {Step | undefined}
 */
export function stepAt(run, at) {
  return run.steps[partitionPoint(run.steps.length, (id) => run.steps[id].last < at)];
}

/**
 * A step and its causes, the step first.
 * @param {Run} run
 * @param {Step | undefined} step
 */
function causesOf(run, step) {
  const chain = [];
  for (; step; step = step.cause === null ? undefined : run.steps[step.cause]) chain.push(step);
  return chain;
}

/** @returns {Group} */
export const emptyGroup = () => ({ count: 0, first: [] });

/**
 * @param {Group} group
 * @param {Entry} entry
 */
function join(group, entry) {
  if (group.count++ < SHOWN_IN_A_GROUP) group.first.push(entry);
}

/**
 * Everything that the panels show at one moment.
 * @param {Run} run
 * @param {number} at
 * @param {boolean} quiz
 */
export function sceneAt(run, at, quiz) {
  const timeMs = run.timeAt(at);
  const step = stepAt(run, at);
  const isReady = (/** @type {Entry} */ entry) => entry.readyMs <= timeMs || entry === step?.entry;
  /** @type {Map<string, Group>} */
  const queues = new Map();
  const [pending, promised] = [emptyGroup(), emptyGroup()];
  for (const entry of run.byTurn) {
    if (at < entry.queued || at >= entry.left || !isReady(entry)) continue;
    const queue = queues.get(entry.track) ?? emptyGroup();
    if (queue.count === 0) queues.set(entry.track, queue);
    join(queue, entry);
  }
  for (const entry of run.byDue) {
    if (entry.queued <= at && at < entry.left && !isReady(entry)) join(pending, entry);
  }
  for (const entry of run.entries) {
    if (entry.born <= at && at < entry.queued) join(promised, entry);
  }

  const stack = run.stackAt(at);
  return {
    at,
    quiz,
    isOver: at === run.end,
    timeMs,
    step,
    running: step !== undefined && at > step.first,
    stack,
    site: run.siteAt(at) ?? stack.find((call) => call.site)?.site ?? step?.site ?? null,
    causes: causesOf(run, step),
    printed: partitionPoint(run.prints.length, (index) => run.prints[index].at <= at),
    queues,
    pending,
    promised,
  };
}
