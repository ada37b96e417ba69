// Holds the reader's place in the run, and wires the controls to the panels.

import { consolePanel } from './console.js';
import { byId, fill, formatCount } from './dom.js';
import { readFragment, writeFragment } from './fragment.js';
import { machinePanel } from './machine.js';
import { ringPanel } from './ring.js';
import { partitionPoint, sceneAt, stepAt, unpack } from './run.js';
import { sourcePanel } from './source.js';
import { storyPanel } from './story.js';
import { timelinePanel } from './timeline.js';

const HOST_NAMES = { chromium: 'Chromium', firefox: 'Firefox', node: 'Node' };
const KEYS = new Map([
  ['ArrowRight', 'forward'],
  ['ArrowLeft', 'back'],
  ['PageDown', 'forward'],
  ['PageUp', 'back'],
  ['Shift+ArrowRight', 'next-step'],
  ['Shift+ArrowLeft', 'previous-step'],
  ['Home', 'start'],
  ['End', 'end'],
  [' ', 'play'],
  ['n', 'next-print'],
  ['p', 'previous-print'],
  ['f', 'finding'],
  ['q', 'quiz'],
  ['t', 'theme'],
  ['a', 'axis'],
  ['+', 'zoom-in'],
  ['=', 'zoom-in'],
  ['-', 'zoom-out'],
  ['?', 'help'],
]);

/** @param {import('./data.js').Data} data */
function startPlayer(data) {
  const run = unpack(data);
  const scrubber = /** @type {HTMLInputElement} */ (byId('scrubber'));
  const speed = /** @type {HTMLSelectElement} */ (byId('speed'));
  const darkSystem = matchMedia('(prefers-color-scheme: dark)');
  let { at, quiz } = readFragment(run, location.hash);
  quiz ||= data.quiz;
  let [playTimer, fragmentTimer, finding] = [0, 0, -1];

  const source = sourcePanel(run);
  const timeline = timelinePanel(run, { go, openFinding });
  const panels = [storyPanel(run), source, consolePanel(run), ringPanel(run), machinePanel(run), timeline];

  function show(animate = false) {
    const scene = sceneAt(run, at, quiz);
    document.body.classList.toggle('quiz', quiz);
    byId('quiz').ariaChecked = String(quiz);
    for (const panel of panels) panel.show(scene, animate);
    const place = scene.step
      ? `step ${formatCount(scene.step.id)} of ${formatCount(run.steps.length - 1)}`
      : 'end';
    fill(byId('place'), place);
    scrubber.value = String(at);
    scrubber.ariaValueText = place;
  }

  // Browsers ration changes to the history, so the fragment waits for a pause.
  function remember() {
    clearTimeout(fragmentTimer);
    fragmentTimer = setTimeout(() => history.replaceState(null, '', writeFragment(run, at, quiz)), 100);
  }

  /** @param {number} to */
  function move(to, animate = Math.abs(to - at) === 1) {
    at = Math.max(0, Math.min(run.end, to));
    show(animate);
    remember();
  }

  /** @param {number} to */
  function go(to) {
    setPlaying(false);
    move(to);
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    clearTimeout(playTimer);
    playTimer = playing ? setTimeout(advance, Number(speed.value)) : 0;
    byId('play').ariaPressed = String(playing);
    byId('sentence').ariaLive = playing ? 'off' : 'polite';
  }

  function advance() {
    move(at + 1, Number(speed.value) > 300);
    setPlaying(at < run.end);
  }

  /** @param {number} index */
  function openFinding(index) {
    finding = index;
    go(run.findings[index].at);
    source.openFinding(index);
  }

  /** @param {number} moment */
  const printsBefore = (moment) =>
    partitionPoint(run.prints.length, (index) => run.prints[index].at < moment);

  /** @type {Record<string, () => void>} */
  const commands = {
    forward: () => go(at + 1),
    back: () => go(at - 1),
    'next-step': () => go((stepAt(run, at)?.last ?? at) + 1),
    'previous-step': () => go(stepAt(run, at - 1)?.first ?? 0),
    'next-print': () => go(run.prints[printsBefore(at + 1)]?.at ?? run.end),
    'previous-print': () => go(run.prints[printsBefore(at) - 1]?.at ?? 0),
    start: () => go(0),
    end: () => go(run.end),
    play() {
      if (playTimer) return setPlaying(false);
      if (at === run.end) at = -1;
      advance();
    },
    finding() {
      if (run.findings.length > 0) openFinding((finding + 1) % run.findings.length);
    },
    quiz() {
      quiz = !quiz;
      move(at);
    },
    theme() {
      const { style } = document.documentElement;
      const dark = style.colorScheme ? style.colorScheme === 'dark' : darkSystem.matches;
      style.colorScheme = dark ? 'light' : 'dark';
      timeline.paint();
    },
    axis: () => timeline.useAxis(),
    'by-time': () => timeline.useAxis(true),
    'by-order': () => timeline.useAxis(false),
    'zoom-in': () => timeline.zoom(2),
    'zoom-out': () => timeline.zoom(0.5),
    help: () => byId('keys').togglePopover(),
  };

  document.addEventListener('click', ({ target }) => {
    const button = target instanceof Element ? target.closest('button') : null;
    if (button?.dataset.at) go(Number(button.dataset.at));
    else if (button) commands[button.id]?.();
  });
  document.addEventListener('keydown', (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target instanceof HTMLSelectElement) return;
    if (key === ' ' && target instanceof Element && target.matches('button, summary')) return;
    const command = (event.shiftKey && KEYS.get(`Shift+${key}`)) || KEYS.get(key);
    if (!command) return;
    event.preventDefault();
    commands[command]();
  });
  scrubber.addEventListener('input', () => go(scrubber.valueAsNumber));
  darkSystem.addEventListener('change', timeline.paint);
  addEventListener('hashchange', () => {
    const wanted = readFragment(run, location.hash);
    quiz = wanted.quiz;
    go(wanted.at);
  });

  const name = run.files[0]?.name ?? 'program';
  document.title = `${name} · tickscope`;
  fill(byId('name'), name);
  fill(byId('host'), HOST_NAMES[run.host]);
  fill(byId('finding'), `${run.findings.length} ${run.findings.length === 1 ? 'finding' : 'findings'}`);
  byId('finding').hidden = run.findings.length === 0;
  scrubber.max = String(run.end);
  show();
}

startPlayer(JSON.parse(byId('data').textContent ?? ''));
