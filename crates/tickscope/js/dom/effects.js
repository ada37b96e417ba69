// What the page does when its tree changes: it repaints, starts loads, and names globals after ids.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { addId, removeId } = require('./ids.js');
const { offerConnected, offerImage, offerScript, offerSource } = require('./load-triggers.js');
const { setSource } = require('./style-sources.js');
const { attributeOf, document, hasAttribute, isInPage, textOf, watchers } = require('./tree.js');

/** @param {string} css */
function noteCss(css) {
  if (css.includes('transition') || css.includes('animation')) require('./motion.js');
}

/** @param {TreeNode} element */
function offerStyles(element) {
  const isSheetLink = element.tag === 'link' && attributeOf(element, 'rel') === 'stylesheet';
  if (!isSheetLink && element.name !== 'style') return;
  setSource(element, true);
  noteCss(
    isSheetLink ? require('./resources.js').readLocal(attributeOf(element, 'href') ?? '') : textOf(element),
  );
}

/** @type {(details: TreeNode, name: string, old: string | null, value: string | null) => void} */
function reviewDetails(details, name, old, value) {
  const toggled = name === 'open' && (old === null || value === null);
  if (toggled) require('./toggle.js').queueToggle(details, value !== null);
  if (toggled || name === 'name') require('./toggle.js').keepOneOpen(details, toggled);
}

/** @type {(element: TreeNode | null) => boolean} */
const isMedia = (element) => element?.tag === 'video' || element?.tag === 'audio';

/** @type {Record<string, boolean>} Testing for these first spares every other element the calls below. */
const NOTABLE = Object.create(null);
for (const name of 'audio base details iframe img link script source style video'.split(' '))
  NOTABLE[name] = true;

/** @type {(element: TreeNode, name: string, old: string | null, value: string | null) => void} */
function changeNotable(element, name, old, value) {
  if (name === 'src' && value !== null && isMedia(element)) require('./media.js').offerSource(element, true);
  if (name === 'src') offerSource(element);
  if (element.tag === 'details') reviewDetails(element, name, old, value);
  if (!isInPage(element)) return;
  if (element.tag === 'iframe' && (name === 'src' || name === 'srcdoc'))
    require('./frames.js').connectFrame(element);
  if (element.tag === 'link' || (element.tag === 'style' && name === 'media')) offerStyles(element);
}

/** @param {TreeNode} element */
function connectNotable(element) {
  offerStyles(element);
  if (element.tag === 'iframe') require('./frames.js').connectFrame(element);
  if (element.tag === 'details') require('./toggle.js').keepOneOpen(element, false);
  const player = element.tag === 'source' ? element.parent : element;
  if (player && isMedia(player) && hasAttribute(element, 'src'))
    require('./media.js').offerSource(player, false);
  offerConnected(element);
}

watchers.push({
  children({ parent }) {
    if (!parent.connected || parent.document !== document) return;
    loop.invalidate();
    if (parent.name === 'style') offerStyles(parent);
    if (parent.tag === 'script') offerScript(parent);
  },
  data(node) {
    if (!isInPage(node)) return;
    loop.invalidate();
    if (node.parent?.name === 'style') offerStyles(node.parent);
  },
  attribute(element, { name }, old, value) {
    if (name[0] === 'o' && name[1] === 'n') require('./handlers.js').setInlineHandler(element, name, value);
    if (name === 'style' && value) noteCss(value);
    if (NOTABLE[element.name]) changeNotable(element, name, old, value);
    if (!element.connected || element.document !== document) return;
    loop.invalidate();
    if (name !== 'id') return;
    removeId(element, old);
    addId(element, value);
  },
  connected(element) {
    if (NOTABLE[element.name]) connectNotable(element);
    const { attributes } = element;
    for (let index = 0; index < attributes.length; index++) {
      const { name, value } = attributes[index];
      if (name === 'id') addId(element, value);
      if (name === 'autofocus') require('./focus.js').queueAutofocus(element);
    }
  },
  adopted: offerImage,
  shadowAttached: () => void require('./slot-changes.js'),
  disconnected(element) {
    removeId(element, attributeOf(element, 'id'));
    setSource(element, false);
  },
});

if (loop.tracing) require('./changes.js');

module.exports = { noteCss };
