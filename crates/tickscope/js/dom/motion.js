// Starts and cancels CSS transitions and animations when styles are brought up to date. Loaded once a page's CSS names either.
// https://drafts.csswg.org/css-transitions/#starting
// UNSUPPORTED: transitions set off by `:hover` or other state, by a sibling's change, or by a change to a sheet.

/** @import { Attribute, Timing, TreeNode } from './types.js' */
const native = require('native:dom');
const loop = require('native:loop');
const { declarationsFor, hasState, rulesFor } = require('./cascade.js');
const { styleSources } = require('./style-sources.js');
const { document, isInPage, lineageOf, rootOf, watchers } = require('./tree.js');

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
    const others = element.attributes.filter((it) => it !== attribute).map((it) => ({ ...it }));
    earlier.set(element, old === null ? others : [...others, { ...attribute, value: old }]);
    queueUpdate();
  },
  connected(element) {
    fresh.add(element);
    queueUpdate();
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

/** @param {TreeNode} root The elements that a `transition` or `animation` property may apply to. */
function moversIn(root) {
  const rules = rulesFor(root).filter(({ declarations }) =>
    declarations.some(({ name }) => /^(transition|animation)/.test(name)),
  );
  const selectors = [...rules.map((rule) => rule.selector), '[style*=transition], [style*=animation]'];
  return selectors.flatMap((selector) => native.select(selector, root, hasState, 'all') ?? []);
}

/** @type {Set<TreeNode>} */
let movers = new Set();

function updateStyles() {
  if (!earlier.size && !fresh.size) return;
  const formerMovers = movers;
  movers = new Set([...new Set([document, ...[...styleSources].map(rootOf)])].flatMap(moversIn));
  for (const element of new Set([...formerMovers, ...movers])) {
    if (fresh.has(element) || lineageOf(element, true).some((node) => earlier.has(node))) restyle(element);
  }
  earlier.clear();
  fresh.clear();
}

/** @param {TreeNode} element */
function restyle(element) {
  const { isRendered } = require('./visibility.js');
  const { timingsOf } = require('./motion-style.js');
  const { cancel, start } = require('./motion-events.js');
  if (fresh.has(element) || !isRendered(element)) cancel(element, () => true);
  if (!isRendered(element)) return;

  const keyframes = rulesFor(rootOf(element)).map((rule) => rule.selector);
  const animations = timingsOf(element, 'animation').filter(({ name }) =>
    keyframes.includes(`@keyframes ${name}`),
  );
  cancel(element, (kind, name) => kind === 'animation' && !animations.some((it) => it.name === name));
  for (const timing of animations) start(element, 'animation', timing);

  const transitions = timingsOf(element, 'transition');
  cancel(element, (kind, name) => kind === 'transition' && !timingFor(name, transitions));
  if (!transitions.some(takesTime) || fresh.has(element) || !beforeChanges(() => isRendered(element))) return;
  for (const name of changedProperties(element)) {
    const timing = timingFor(name, transitions);
    cancel(element, (kind, running) => kind === 'transition' && running === name);
    if (timing && takesTime(timing)) start(element, 'transition', { ...timing, name });
  }
}

/** @type {(timing: Timing) => boolean} */
const takesTime = ({ duration, delay }) => duration + delay > 0;
/** @type {(property: string, transitions: Timing[]) => Timing | undefined} */
const timingFor = (property, transitions) =>
  transitions.findLast(({ name }) => name === 'all' || `${property}-`.startsWith(`${name}-`));

/** @type {(element: TreeNode) => string[]} DEVIATION: a shorthand such as `margin` counts as one property. */
function changedProperties(element) {
  const { styleOf } = require('./computed-style.js');
  const declared = () =>
    declarationsFor(element, (name) => name === 'background' || INTERPOLATED.test(name)).map(
      ({ name }) => name,
    );
  const names = [...new Set([...declared(), ...beforeChanges(declared)])].toSorted();
  const read = () => names.map((name) => styleOf(element, name));
  const [from, to] = [beforeChanges(read), read()];
  const changed = names.filter(
    (_, index) => from[index] !== to[index] && from[index] !== 'auto' && to[index] !== 'auto',
  );
  return changed.map((name) => (name === 'background' ? 'background-color' : name));
}
