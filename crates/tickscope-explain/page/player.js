// Steps through one run after another: holds the reader's place, and wires the controls to the panels.

import { consolePanel } from './console.js';
import { byId, fill } from './dom.js';
import { flagsPanel } from './flags.js';
import { readPlace, writePlace } from './fragment.js';
import { listenToKeys } from './keys.js';
import { listingPanel } from './listing.js';
import { machinePanel } from './machine.js';
import { promisesPanel } from './promises.js';
import { quizPanel } from './quiz.js';
import { ringPanel } from './ring.js';
import { partitionPoint, sceneAt, stepAt } from './run.js';
import { sourcePanel } from './source.js';
import { storyPanel } from './story.js';
import { timelinePanel } from './timeline.js';
import { say, translateDocument } from './words.js';

/**
 * @import { Listing } from './listing.js'
 * @import { Run } from './run.js'
 * @import { SourceOptions } from './source.js'
 * @typedef {{ quiz: boolean, place: string } & SourceOptions} RunOptions
 */

/** Browsers ration changes to the history, so the address waits for a pause. */
const ADDRESS_PAUSE_MS = 100;

/**
 * The panels of one run, and the commands that move through it.
 * @param {Run} run
 * @param {Listing} listing
 * @param {RunOptions} options
 * @param {() => void} onMove
 */
function stepThrough(run, listing, options, onMove) {
  const scrubber = /** @type {HTMLInputElement} */ (byId('scrubber'));
  const speed = /** @type {HTMLSelectElement} */ (byId('speed'));
  let [at, playTimer] = [0, 0];

  const source = sourcePanel(run, listing, options);
  const timeline = timelinePanel(run, { go, openFlag });
  const flags = flagsPanel(run, openFlag);
  const others = [storyPanel, consolePanel, ringPanel, machinePanel, promisesPanel].map((make) => make(run));
  if (options.quiz) quizPanel(run);

  /** @param {number} to */
  function move(to, animate = Math.abs(to - at) === 1) {
    at = Math.max(0, Math.min(run.end, to));
    const scene = sceneAt(run, at, options.quiz);
    // The flags come first, since their banner and notes take room from the rest.
    for (const panel of [flags, source, ...others, timeline]) panel.show(scene, animate);
    const place = scene.step ? say('step-of', { step: scene.step.number, last: run.lastNumber }) : say('end');
    fill(byId('place'), place);
    Object.assign(scrubber, { max: run.end, value: at, ariaValueText: place });
    onMove();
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
    axis: () => timeline.useAxis(),
    'by-time': () => timeline.useAxis(true),
    'by-order': () => timeline.useAxis(false),
    'zoom-in': () => timeline.zoom(2),
    'zoom-out': () => timeline.zoom(0.5),
  };

  move(readPlace(run, options.place), false);
  return {
    commands,
    go,
    paint: timeline.paint,
    place: () => writePlace(run, at),
    close() {
      setPlaying(false);
      source.close();
      fill(byId('badges'));
    },
  };
}

/** Puts each `<template slot>` of the document in its place in `player.html`. */
function fillSlots() {
  for (const slot of document.querySelectorAll('slot')) {
    const template = document.querySelector(`template[slot=${slot.name}]`);
    slot.replaceWith(template instanceof HTMLTemplateElement ? template.content : '');
  }
}

/** @param {{ onMove: () => void, onView: (view: string) => void }} owner */
export function createPlayer({ onMove, onView }) {
  fillSlots();
  translateDocument();
  const listing = listingPanel();
  const blankPanels = byId('run').cloneNode(true);
  const darkSystem = matchMedia('(prefers-color-scheme: dark)');
  const tabs = [...byId('views').querySelectorAll('button')];
  const { body } = document;
  /** @type {ReturnType<typeof stepThrough> | undefined} */
  let stepper;
  let addressTimer = 0;

  function onMoved() {
    clearTimeout(addressTimer);
    addressTimer = setTimeout(onMove, ADDRESS_PAUSE_MS);
  }

  /** @param {boolean} isOpen */
  function openTimeline(isOpen) {
    byId('fold').ariaExpanded = String(body.classList.toggle('with-timeline', isOpen));
  }

  /** @param {string} view */
  function showView(view) {
    body.dataset.view = view;
    for (const tab of tabs) tab.ariaPressed = String(tab.value === view);
  }

  /** The last run's panels stay, dimmed, so that the page keeps still while a program doesn't parse. */
  function unload() {
    stepper?.close();
    stepper = undefined;
    byId('run').inert = true;
  }

  /** @type {Record<string, () => void>} */
  const commands = {
    quiz: () => onView(body.dataset.view === 'quiz' ? 'steps' : 'quiz'),
    fold: () => openTimeline(!body.classList.contains('with-timeline')),
    help: () => byId('keys').togglePopover(),
    theme() {
      const { style } = document.documentElement;
      const dark = style.colorScheme ? style.colorScheme === 'dark' : darkSystem.matches;
      style.colorScheme = dark ? 'light' : 'dark';
      stepper?.paint();
    },
  };

  /** @param {string} command */
  const obey = (command) => (commands[command] ?? stepper?.commands[command])?.();
  listenToKeys(obey);
  document.addEventListener('click', ({ target }) => {
    const button = target instanceof Element ? target.closest('button') : null;
    if (button?.dataset.at) stepper?.go(Number(button.dataset.at));
    else if (button) obey(button.id);
  });
  for (const tab of tabs) tab.onclick = () => onView(tab.value);
  byId('scrubber').oninput = ({ target }) =>
    stepper?.go(/** @type {HTMLInputElement} */ (target).valueAsNumber);
  darkSystem.addEventListener('change', () => stepper?.paint());
  // On a projector, the queues need the room.
  openTimeline(matchMedia('(height >= 760px), (width < 56rem)').matches);

  return {
    listing,
    showView,
    unload,
    place: () => stepper?.place() ?? '',
    /** @type {(run: Run, options: RunOptions) => void} */
    load(run, options) {
      unload();
      byId('run').replaceWith(blankPanels.cloneNode(true));
      showView(options.quiz ? 'quiz' : 'steps');
      openTimeline(body.classList.contains('with-timeline'));
      stepper = stepThrough(run, listing, options, onMoved);
    },
  };
}
