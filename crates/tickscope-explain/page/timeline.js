// The whole run at a glance: a track for each source, the flags, and the present moment.

import { orderAxis, timeAxis } from './axis.js';
import { freshPen, paintLink, paintRuler, paintTrack } from './canvas.js';
import { byId, element, fill, tint } from './dom.js';
import { flagTitle } from './flags.js';
import { trackName } from './queues.js';
import { barAt, layTracks } from './tracks.js';

/** @import { Run, Scene, Step } from './run.js' */

const MARGIN = 8;
/** How near to a bar, in pixels, a pointer must be. */
const REACH = 8;
const LINKS_SHOWN = 12;

/**
 * Time is the better axis once there are waits to compare, or a step that takes a while.
 * @param {Run} run
 */
function isAboutTime(run) {
  const waits = run.entries.filter((entry) => entry.readyMs - entry.queuedMs >= 10);
  return waits.length > 1 || run.steps.some((step) => step.endMs - step.startMs >= 10);
}

/**
 * @param {Run} run
 * @param {{ go: (at: number) => void, openFlag: (index: number) => void }} player
 */
export function timelinePanel(run, player) {
  const plot = byId('plot');
  const [bars, links] = plot.querySelectorAll('canvas');
  let byTime = isAboutTime(run);
  let axis = byTime ? timeAxis(run) : orderAxis(run);
  let { tracks, rowOfStep } = layTracks(run, axis);
  let [start, span] = [0, axis.length];
  /** @type {Scene | undefined} */
  let scene;

  const names = tracks.map(({ name: track, rows }) => {
    const name = tint(element('li', '', trackName(track)), track);
    name.style.setProperty('--rows', String(rows));
    return name;
  });
  fill(byId('track-names'), ...names).style.setProperty('--tracks', String(names.length));
  const flags = run.flags.map((note, index) => {
    const flag = plot.appendChild(element('button', 'flag', '!'));
    flag.title = flag.ariaLabel = `${flagTitle(note)}: ${note.message}`;
    flag.dataset.sort = note.sort;
    flag.addEventListener('click', () => player.openFlag(index));
    return flag;
  });

  let width = 1;
  /** @type {import('./canvas.js').Band[]} */
  let bands = [];
  const x = (/** @type {number} */ position) => MARGIN + ((position - start) / span) * width;
  const positionOf = (/** @type {MouseEvent} */ { clientX }) =>
    start + ((clientX - plot.getBoundingClientRect().left - MARGIN) / width) * span;

  function paint() {
    // It is folded away, or belongs to an earlier run.
    if (plot.clientWidth === 0) return;
    width = Math.max(1, plot.clientWidth - 2 * MARGIN);
    bands = names.map((name) => {
      return { top: name.offsetTop + 1, height: name.offsetHeight - 2, colour: getComputedStyle(name).color };
    });
    const { color: text, backgroundColor: paper, outlineColor: late } = getComputedStyle(plot);
    const pen = freshPen(bars);
    paintRuler(pen, axis.ticks(start, start + span, Math.max(2, width / 90)), x, bands[0].top);
    for (const [index, track] of tracks.entries())
      paintTrack(pen, track, bands[index], x, { text, paper, late });
    for (const [index, flag] of flags.entries())
      flag.style.left = `${x(axis.ofMoment(run.flags[index].at))}px`;
    byId('by-time').ariaPressed = String(byTime);
    byId('by-order').ariaPressed = String(!byTime);
    paintPresent();
  }

  /**
   * @param {Step} step
   * @param {number} position
   * @returns {[number, number]}
   */
  function pointOf(step, position) {
    const index = tracks.findIndex(({ name }) => name === step.track);
    const { top, height } = bands[index];
    return [x(position), top + (rowOfStep[step.id] * height) / tracks[index].rows];
  }

  function paintPresent() {
    if (!scene || bands.length === 0) return;
    const { at, causes } = scene;
    plot.style.setProperty('--now', `${x(axis.ofMoment(at))}px`);
    const pen = freshPen(links);
    if (byTime) return;
    for (const [index, cause] of causes.slice(1, LINKS_SHOWN).entries()) {
      const effect = causes[index];
      const queued = axis.ofMoment(effect.entry?.queued ?? cause.last);
      paintLink(pen, pointOf(cause, queued), pointOf(effect, effect.id + 0.08));
    }
  }

  /**
   * @param {number} from
   * @param {number} length
   */
  function frame(from, length) {
    span = length;
    start = Math.max(0, Math.min(axis.length - span, from));
    paint();
  }

  /**
   * @param {number} factor
   * @param {number} centre The position that stays put.
   */
  function zoom(factor, centre = axis.ofMoment(scene?.at ?? 0)) {
    const length = Math.min(axis.length, Math.max(axis.finest, span / factor));
    frame(centre - ((centre - start) * length) / span, length);
  }

  /** @param {boolean} time */
  function useAxis(time = !byTime) {
    byTime = time;
    axis = byTime ? timeAxis(run) : orderAxis(run);
    ({ tracks, rowOfStep } = layTracks(run, axis));
    frame(0, axis.length);
  }

  /** @param {MouseEvent} event */
  function barUnder(event) {
    const y = event.clientY - plot.getBoundingClientRect().top;
    const index = bands.findIndex(({ top, height }) => y >= top - 1 && y <= top + height + 1);
    if (index < 0) return undefined;
    const row = Math.floor(((y - bands[index].top) / bands[index].height) * tracks[index].rows);
    return barAt(tracks[index], { position: positionOf(event), row, reach: (REACH / width) * span });
  }

  let pressedAt = 0;
  plot.addEventListener('pointerdown', (event) => {
    if (event.target instanceof HTMLButtonElement || event.button !== 0) return;
    plot.setPointerCapture(event.pointerId);
    pressedAt = event.clientX;
    player.go(barUnder(event)?.at ?? axis.momentAt(positionOf(event)));
  });
  plot.addEventListener('pointermove', (event) => {
    const bar = barUnder(event);
    plot.title = bar?.title ?? '';
    plot.classList.toggle('on-bar', bar !== undefined);
    // A hand shakes a little as it clicks.
    if (!plot.hasPointerCapture(event.pointerId) || Math.abs(event.clientX - pressedAt) < REACH) return;
    pressedAt = Infinity;
    player.go(axis.momentAt(positionOf(event)));
  });
  plot.addEventListener('wheel', (event) => {
    // A pinch arrives as a wheel event with Ctrl held.
    if (event.ctrlKey || event.metaKey) zoom(2 ** (-event.deltaY / 100), positionOf(event));
    else if (event.deltaX !== 0) frame(start + (event.deltaX / width) * span, span);
    else return;
    event.preventDefault();
  });
  new ResizeObserver(paint).observe(plot);

  return {
    paint,
    zoom,
    useAxis,
    /** @param {Scene} next */
    show(next) {
      scene = next;
      const now = axis.ofMoment(next.at);
      if (now < start || now > start + span) frame(now - span / 2, span);
      else paintPresent();
    },
  };
}
