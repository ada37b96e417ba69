// What the page does when its tree changes: it repaints, and names globals after ids.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { addId, removeId } = require('./ids.js');
const { styleSources } = require('./style-sources.js');
const { attributeOf, isInPage, textOf, watchers } = require('./tree.js');

/** @param {string} css */
function noteCss(css) {
  if (css.includes('transition') || css.includes('animation')) require('./motion.js');
}

/** @param {TreeNode} element */
function offerStyles(element) {
  const isSheetLink = element.tag === 'link' && attributeOf(element, 'rel') === 'stylesheet';
  if (!isSheetLink && element.name !== 'style') return;
  styleSources.add(element);
  noteCss(
    isSheetLink ? require('./resources.js').readLocal(attributeOf(element, 'href') ?? '') : textOf(element),
  );
}

watchers.push({
  children({ parent }) {
    if (!isInPage(parent)) return;
    loop.invalidate();
    offerStyles(parent);
  },
  data(node) {
    if (isInPage(node)) loop.invalidate();
  },
  attribute(element, { name }, old, value) {
    if (name.startsWith('on')) require('./handlers.js').setInlineHandler(element, name, value);
    if (name === 'style' && value) noteCss(value);
    if (name === 'open' && element.tag === 'details' && (old === null || value === null)) {
      require('./disclosure.js').queueToggle(element);
    }
    if (!isInPage(element)) return;
    loop.invalidate();
    if (name !== 'id') return;
    removeId(element, old);
    addId(element, value);
  },
  connected(element) {
    addId(element, attributeOf(element, 'id'));
    offerStyles(element);
    if (attributeOf(element, 'autofocus') !== null) require('./focus.js').queueAutofocus(element);
  },
  disconnected(element) {
    removeId(element, attributeOf(element, 'id'));
    styleSources.delete(element);
  },
});

if (loop.tracing) require('./changes.js');

module.exports = { noteCss };
