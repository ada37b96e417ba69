// Small helpers for building the page. The program's text only ever enters it as text nodes.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  return fill(node, ...children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
  return parent;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A panel that has nothing to show in the whole run takes no room.
 * @param {Element} pane
 * @param {boolean} isUnused
 */
export const hidePanelOf = (pane, isUnused) => pane.closest('.panel')?.toggleAttribute('hidden', isUnused);

/**
 * A button that takes the reader to a moment.
 * @param {number} at
 * @param {string} className
 * @param {Child[]} children
 */
export function jump(at, className, ...children) {
  const button = element('button', className, ...children);
  button.dataset.at = String(at);
  return button;
}

/**
 * Gives a node the colour of a track.
 * @template {HTMLElement | SVGElement} Tinted
 * @param {Tinted} node
 * @param {string} track
 */
export function tint(node, track) {
  node.dataset.track = track.split('\n')[0];
  return node;
}

/**
 * A sentence whose `quoted` parts are set as code.
 * @param {string} sentence
 */
export function prose(sentence) {
  const parts = sentence.split(/`(.+?)`(?=[\s.,:;)。，：；（）]|$)/);
  return parts.map((part, index) => (index % 2 ? element('code', '', part) : part));
}

/**
 * Scrolls a pane, and never the page, until a node in it can be seen.
 * @param {Element} pane
 * @param {Element} node
 * @param {number} share How much of the room that is left goes above the node.
 */
export function reveal(pane, node, share = 0.5) {
  const [outer, inner] = [pane.getBoundingClientRect(), node.getBoundingClientRect()];
  if (inner.top >= outer.top && inner.bottom <= outer.bottom) return;
  pane.scrollTop += inner.top - outer.top - Math.max(0, (outer.height - inner.height) * share);
}

/** @param {string} host `chromium`, or `node26`. */
export const hostName = (host) => host[0].toUpperCase() + host.slice(1).replace(/\d+$/, ' $&');

const numbers = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });

/** @param {number} count */
export const formatCount = (count) => numbers.format(count);

/** @param {number} ms */
export const formatMs = (ms) => `${numbers.format(ms)} ms`;
