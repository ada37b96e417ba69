// Starts the loads that a change to the tree calls for: of scripts, images and links.

/** @import { TreeNode } from './types.js' */
const { listenerWatchers } = require('../web/listeners.js');
const { isCaptured } = require('./fire.js');
const { wrap } = require('./node.js');
const { attributeOf, document, isInPage, reactions } = require('./tree.js');

/** @type {(element: TreeNode) => boolean} Whether the program could hear that it has loaded. */
const isWatched = (element) =>
  !!element.object || isCaptured(element, 'load') || isCaptured(element, 'error');

/** @param {TreeNode} node */
function offerScript(node) {
  if (node.tag !== 'script' || node.started || node.fromParser || !isInPage(node)) return;
  reactions.push(() => require('./scripts.js').prepare(node));
}

/** @param {TreeNode} element */
function offerImage(element) {
  if (element.tag === 'img' && element.document === document && (element.object || !element.fromParser)) {
    require('./images.js').updateImage(element);
  }
}

/** @type {Set<TreeNode>} The markup's images, which cost no request until something could hear of them. */
const unheardImages = new Set();

function loadHeardImages() {
  for (const image of unheardImages) {
    if (!isWatched(image)) continue;
    unheardImages.delete(image);
    // An image starts to load when it gets its object.
    wrap(image);
  }
}

listenerWatchers.push((type) => {
  if (type === 'load' || type === 'error') loadHeardImages();
});

/** @param {TreeNode} element */
function offerSource(element) {
  offerScript(element);
  offerImage(element);
}

/** @param {TreeNode} element */
function offerConnected(element) {
  offerScript(element);
  if (element.tag === 'link') require('./links.js').loadLink(element, isWatched(element));
  const base = element.tag === 'base' ? attributeOf(element, 'href') : null;
  if (base !== null) require('./resources.js').offerBase(base);
  if (element.tag !== 'img' || !element.fromParser || element.object) return;
  unheardImages.add(element);
  if (isWatched(element)) loadHeardImages();
}

module.exports = { offerConnected, offerImage, offerScript, offerSource };
