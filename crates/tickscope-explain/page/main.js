// Holds the reader's place in the run, and wires the controls to the panels.

import { consolePanel } from './console.js';
import { byId, fill, formatCount } from './dom.js';
import { flagsPanel } from './flags.js';
import { readFragment, writeFragment } from './fragment.js';
import { guessDialog } from './guess.js';
import { listenToKeys } from './keys.js';
import { machinePanel } from './machine.js';
import { promisesPanel } from './promises.js';
import { ringPanel } from './ring.js';
import { partitionPoint, sceneAt, stepAt, unpack } from './run.js';
import { sourcePanel } from './source.js';
import { storyPanel } from './story.js';
import { timelinePanel } from './timeline.js';
import { say, translateDocument } from './words.js';
import { readData } from './unpack.js';

/** @param {string} host `chromium`, or `node26`. */
const hostName = (host) => host[0].toUpperCase() + host.slice(1).replace(/\d+$/, ' $&');

/** @param {import('./data.js').Data} data */
function startPlayer(data) {
  const run = unpack(data);
  const scrubber = /** @type {HTMLInputElement} */ (byId('scrubber'));
  const speed = /** @type {HTMLSelectElement} */ (byId('speed'));
  const darkSystem = matchMedia('(prefers-color-scheme: dark)');
  let { at, quiz } = readFragment(run, location.hash);
  quiz ||= data.quiz;
  let [playTimer, fragmentTimer] = [0, 0];

  const source = sourcePanel(run);
  const timeline = timelinePanel(run, { go, openFlag });
  const flags = flagsPanel(run, openFlag);
  const guess = guessDialog(run, go);
  const panels = [
    storyPanel(run),
    source,
    consolePanel(run),
    ringPanel(run),
    machinePanel(run),
    promisesPanel(run),
    flags,
    timeline,
  ];

  function show(animate = false) {
    const scene = sceneAt(run, at, quiz);
    document.body.classList.toggle('quiz', quiz);
    byId('quiz').ariaChecked = String(quiz);
    byId('guess').hidden = !quiz || !run.answers;
    for (const panel of panels) panel.show(scene, animate);
    const place = scene.step
      ? say('stepOf', formatCount(scene.step.number), formatCount(run.lastNumber))
      : say('end');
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
  function openFlag(index) {
    go(run.flags[index].at);
    source.openFlag(index);
    byId('source').scrollIntoView({ block: 'nearest' });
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
    flag: () => flags.openNext(),
    guess: guess.open,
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
  listenToKeys(commands);
  scrubber.addEventListener('input', () => go(scrubber.valueAsNumber));
  darkSystem.addEventListener('change', timeline.paint);
  addEventListener('hashchange', () => {
    const wanted = readFragment(run, location.hash);
    // Only the switch ends a quiz.
    quiz ||= wanted.quiz;
    go(wanted.at);
  });

  const name = run.files[0]?.name ?? 'program';
  document.title = `${name} · tickscope`;
  fill(byId('name'), name);
  fill(byId('host'), hostName(run.host));
  scrubber.max = String(run.end);
  show();
}

translateDocument();
document.body.classList.toggle('framed', top !== self);
// The style sheets' own words.
for (const key of /** @type {const} */ (['empty', 'causesHeading']))
  document.body.style.setProperty(`--${key}`, JSON.stringify(say(key)));
startPlayer(await readData(byId('data')));
