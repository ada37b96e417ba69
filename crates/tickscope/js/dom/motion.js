// Starts and cancels CSS transitions and animations when styles are brought up to date. Loaded once a page's CSS names either.
// https://drafts.csswg.org/css-transitions/#starting
// UNSUPPORTED: transitions set off by `:hover` or other state, by a sibling's change, or by a change to a sheet.

/** @import { Attribute, Timing, TreeNode } from './types.js' */
const native = require('native:dom');
const loop = require('native:loop');
const { declarationsFor } = require('./cascade.js');
const { rulesOf } = require('./style-sources.js');
const { ELEMENT, isInPage, rootOf, subtreeOf, watchers } = require('./tree.js');

const INTERPOLATED =
  /color$|^opacity|^transform$|^translate|^rotate|^scale|width$|height$|^(top|right|bottom|left)$|^margin|^padding|shadow$|filter$|^visibility|radius$|^font-size|^stroke|^fill|^flex-(grow|basis)|^clip-path|^grid-template/;

/** @type {Map<TreeNode, Attribute[]>} The attributes that each changed element had at the last update. */
const earlier = new Map();
/** @type {Set<TreeNode>} Elements with no style yet to start from. */
const fresh = new Set();
let updateQueued = false;

function queueUpdate() {
  if (updateQueued) return;
  updateQueued = true;
  loop.inNextFrame('style', () => {
    updateQueued = false;
    updateStyles();
  });
}

watchers.push({
  attribute(element, attribute, old) {
    if (!isInPage(element) || earlier.has(element)) return;
    if (fresh.has(element)) return;
    const others = element.attributes.filter((it) => it !== attribute).map((it) => ({ ...it }));
    earlier.set(element, old === null ? others : [...others, { ...attribute, value: old }]);
    queueUpdate();
  },
  connected(element) {
    fresh.add(element);
    queueUpdate();
  },
  disconnected(element) {
    if (movers.has(element)) require('./motion-events.js').cancel(element, () => true);
    movers.delete(element);
  },
  stylesNeeded: updateStyles,
});

/** @type {<T>(read: () => T) => T} Reads styles as they were before the changes. */
function beforeChanges(read) {
  const present = [...earlier].map(([element, attributes]) => {
    const kept = { element, attributes: element.attributes };
    element.attributes = attributes;
    return kept;
  });
  const result = read();
  for (const { element, attributes } of present) element.attributes = attributes;
  return result;
}

/** @type {Set<TreeNode>} The elements that have a `transition` or `animation` property, or had when last looked at. */
const movers = new Set();

/** @type {(element: TreeNode) => boolean} A transition needs an earlier style, which a fresh element lacks. */
const mayMove = (element) =>
  declarationsFor(element, 'animation').length > 0 ||
  (!fresh.has(element) && declarationsFor(element, 'transition').length > 0);

function updateStyles() {
  if (!earlier.size && !fresh.size) return;
  const affected = new Set(fresh);
  for (const element of earlier.keys())
    if (!affected.has(element)) for (const node of subtreeOf(element, true)) affected.add(node);
  for (const element of affected) {
    if (element.type !== ELEMENT) continue;
    const moved = movers.delete(element);
    if (isInPage(element) && mayMove(element)) movers.add(element);
    if (moved || movers.has(element)) restyle(element);
  }
  earlier.clear();
  fresh.clear();
}

/** @param {TreeNode} element */
function restyle(element) {
  const { isRendered } = require('./visibility.js');
  const { timingsOf } = require('./motion-style.js');
  const { cancel, shorteningOf, start } = require('./motion-events.js');
  if (fresh.has(element) || !isRendered(element)) cancel(element, () => true);
  if (!isRendered(element)) return;

  const indexes = [rootOf(element), element.shadow ?? []].flat().flatMap((root) => rulesOf(root) ?? []);
  const animations = timingsOf(element, 'animation').filter(({ name }) =>
    indexes.some((rules) => native.hasKeyframes(rules, name)),
  );
  cancel(element, (kind, name) => kind === 'animation' && !animations.some((it) => it.name === name));
  for (const timing of animations) start(element, 'animation', timing);

  const transitions = timingsOf(element, 'transition');
  cancel(element, (kind, name) => kind === 'transition' && !timingFor(name, transitions));
  if (!transitions.some(takesTime) || fresh.has(element) || !beforeChanges(() => isRendered(element))) return;
  for (const change of changedProperties(element)) {
    const timing = timingFor(change.name, transitions);
    const shortening = shorteningOf(element, change);
    cancel(element, (kind, running) => kind === 'transition' && running === change.name);
    if (!timing || !takesTime(timing) || !shortening) continue;
    const delay = timing.delay < 0 ? timing.delay * shortening : timing.delay;
    start(element, 'transition', {
      ...timing,
      ...change,
      duration: timing.duration * shortening,
      delay,
      shortening,
    });
  }
}

/** @type {(timing: Timing) => boolean} */
const takesTime = ({ duration, delay }) => duration + delay > 0;
/** @type {(property: string, transitions: Timing[]) => Timing | undefined} */
const timingFor = (property, transitions) =>
  transitions.findLast(({ name }) => name === 'all' || `${property}-`.startsWith(`${name}-`));

/** @type {(element: TreeNode) => { name: string, from: string, to: string }[]} DEVIATION: a shorthand such as `margin` counts as one property. */
function changedProperties(element) {
  const { styleOf } = require('./computed-style.js');
  const declared = () =>
    declarationsFor(element, '')
      .map(({ name }) => name)
      .filter((name) => name === 'background' || (!name.startsWith('--') && INTERPOLATED.test(name)));
  const names = [...new Set([...declared(), ...beforeChanges(declared)])].toSorted();
  const read = () => names.map((name) => styleOf(element, name));
  const [from, to] = [beforeChanges(read), read()];
  return names
    .map((name, index) => ({
      name: name === 'background' ? 'background-color' : name,
      from: from[index],
      to: to[index],
    }))
    .filter((change) => change.from !== change.to && change.from !== 'auto' && change.to !== 'auto');
}
