// A link is fetched for its events, and a style sheet also to hold back what waits for it.
// DEVIATION: a sheet's rules apply at once, and only if it is a file under the root.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { fireAt } = require('./fire.js');
const { page } = require('./lifecycle.js');
const { fetchResource, isLocal, resolveUrl } = require('./resources.js');
const { attributeOf, hasAttribute } = require('./tree.js');

/**
 * https://html.spec.whatwg.org/#contributes-a-script-blocking-style-sheet
 * @param {TreeNode} link
 * @param {string[]} kinds
 */
const blocksScripts = (link, kinds) =>
  page.building &&
  kinds.includes('stylesheet') &&
  !kinds.includes('alternate') &&
  !hasAttribute(link, 'disabled') &&
  attributeOf(link, 'media')?.trim() !== 'print';

/** @type {(link: TreeNode, isWatched: boolean) => void} */
function loadLink(link, isWatched) {
  const href = attributeOf(link, 'href');
  const kinds = (attributeOf(link, 'rel') ?? '').toLowerCase().split(/\s+/);
  if (
    !href ||
    page.isEmulated ||
    !kinds.some((kind) => /^(stylesheet|(module)?preload|prefetch)$/.test(kind))
  )
    return;
  const url = resolveUrl(href);
  const blocks = blocksScripts(link, kinds) && url !== null && (isLocal(url) || loop.isAnswered(url));
  if (!blocks && !isWatched) return;
  const isInHead = link.parent?.tag === 'head';
  const releaseFrames = blocks && isInHead ? loop.holdRendering() : undefined;
  if (blocks) page.pendingSheets++;
  fetchResource('link', href, (resource) => {
    releaseFrames?.();
    fireAt(link, resource ? 'load' : 'error');
    if (blocks && --page.pendingSheets === 0) for (const steps of page.afterSheets.splice(0)) steps();
  });
}

module.exports = { loadLink };
