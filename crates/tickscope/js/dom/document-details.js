// What a document says about itself.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { address } = require('../web/address.js');
const { defineHandlers } = require('../web/event-handlers.js');
const { sectionOf } = require('./document.js');
const { page } = require('./lifecycle.js');
const { nodeOf, partOf, wrap } = require('./node.js');
const tree = require('./tree.js');
const { view } = require('./view.js');

/** @type {(document: unknown) => TreeNode | undefined} */
const titleOf = (document) => tree.subtreeOf(nodeOf(document)).find((node) => node.tag === 'title');

/** @type {(document: unknown, selector: string) => unknown} */
function listOf(document, selector) {
  return partOf(document, selector, (root) =>
    require('./collections.js').liveCollection(() => require('./queries.js').select(root, selector)),
  );
}

/** @param {string} html */
function write(html) {
  if (page.write) return page.write(html);
  // DEVIATION: a browser would first empty the document, if it has finished parsing it.
  const body = sectionOf(tree.document, 'body');
  if (loop.readyState() !== 'loading')
    loop.notice('`document.write` after parsing would replace the page; tickscope appends to it');
  if (body) tree.splice(body, require('./markup.js').parseFragment(html, body), null);
}

class DocumentDetails {
  get title() {
    const title = titleOf(this);
    return title
      ? tree
          .textOf(title)
          .replace(/[ \t\n\f\r]+/g, ' ')
          .trim()
      : '';
  }
  set title(value) {
    const title = titleOf(this) ?? tree.createElement(nodeOf(this), 'title');
    const head = sectionOf(nodeOf(this), 'head');
    if (head && !title.parent) tree.splice(head, title, null);
    tree.setText(title, `${value}`);
  }
  get doctype() {
    return wrap(tree.childrenOf(nodeOf(this)).find((node) => node.type === tree.DOCTYPE));
  }
  get compatMode() {
    return nodeOf(this).quirks ? 'BackCompat' : 'CSS1Compat';
  }
  get contentType() {
    return nodeOf(this).contentType ?? (nodeOf(this).isXml ? 'application/xml' : 'text/html');
  }
  get dir() {
    return this.scrollingElement?.dir ?? '';
  }
  set dir(value) {
    if (this.scrollingElement) this.scrollingElement.dir = value;
  }
  get URL() {
    return nodeOf(this) === tree.document ? address.href : 'about:blank';
  }
  get documentURI() {
    return this.URL;
  }
  get location() {
    return nodeOf(this) === tree.document ? require('../web/location.js').location : null;
  }
  set location(url) {
    require('../web/location.js').navigate(url);
  }
  get cookie() {
    return require('./cookies.js').readCookies();
  }
  set cookie(value) {
    require('./cookies.js').writeCookie(`${value}`);
  }
  getSelection() {
    return require('./selection.js').getSelection();
  }
  hasFocus() {
    return nodeOf(this) === tree.document && !view.hidden;
  }
  get hidden() {
    return view.hidden;
  }
  get visibilityState() {
    return view.hidden ? 'hidden' : 'visible';
  }
  get scrollingElement() {
    return wrap(tree.childrenOf(nodeOf(this)).find((node) => node.type === tree.ELEMENT));
  }

  get fonts() {
    return require('./fonts.js').fonts;
  }
  get domain() {
    return address.hostname;
  }

  get forms() {
    return listOf(this, 'form');
  }
  get images() {
    return listOf(this, 'img');
  }
  get links() {
    return listOf(this, 'a[href], area[href]');
  }
  get embeds() {
    return listOf(this, 'embed');
  }
  get plugins() {
    return listOf(this, 'embed');
  }
  get anchors() {
    return listOf(this, 'a[name]');
  }
  get applets() {
    return listOf(this, ':not(*)');
  }
  // The standard keeps these three, and has them do nothing.
  clear() {}
  captureEvents() {}
  releaseEvents() {}
  get scripts() {
    return listOf(this, 'script');
  }
  /** @param {unknown} name */
  getElementsByName(name) {
    const find = () =>
      tree.subtreeOf(nodeOf(this)).filter((node) => tree.attributeOf(node, 'name') === `${name}`);
    return require('./collections.js').liveNodeList(find);
  }

  /** @param {unknown[]} parts */
  write(...parts) {
    write(parts.map(String).join(''));
  }
  /** @param {unknown[]} parts */
  writeln(...parts) {
    write(`${parts.map(String).join('')}\n`);
  }
}
defineHandlers(DocumentDetails.prototype, ['readystatechange', 'visibilitychange']);

const FIXED = {
  // In a browser it passes for `undefined`, so that old tests for Internet Explorer fail.
  all: undefined,
  fullscreen: false,
  fullscreenEnabled: true,
  designMode: 'off',
  fullscreenElement: null,
  pointerLockElement: null,
  prerendering: false,
  wasDiscarded: false,
  characterSet: 'UTF-8',
  charset: 'UTF-8',
  inputEncoding: 'UTF-8',
  referrer: '',
};
for (const [name, value] of Object.entries(FIXED))
  Object.defineProperty(DocumentDetails.prototype, name, { get: () => value });

module.exports = { DocumentDetails };
