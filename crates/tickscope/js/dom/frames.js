// Frames that hold markup and no script: blank ones, and those with `srcdoc`. https://html.spec.whatwg.org/#the-iframe-element
// UNSUPPORTED: a frame's `src`, its scripts, and built-ins of its own. A run says so when it meets them.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { EventTarget } = require('../web/event-target.js');
const { INTERNAL } = require('../web/idl.js');
const { fireAt } = require('./fire.js');
const { page } = require('./lifecycle.js');
const { nodeOf, wrap } = require('./node.js');
const tree = require('./tree.js');

/** A `srcdoc` is a navigation, so a 0 ms timer comes first. Measured by `dom/frames-without-scripts.html`. */
const SRCDOC_LATENCY = 4;

/** @type {Map<TreeNode, TreeNode>} The document of each frame that is in the page. */
const documents = new Map();

/** @type {(frame: TreeNode, document: TreeNode) => object} It has the page's interfaces, and a registry of its own. */
function createWindow(frame, document) {
  const { CustomElementRegistry } = require('./custom-elements.js');
  const customElements = new CustomElementRegistry(INTERNAL, document);
  const own = {
    document: wrap(document),
    customElements,
    frameElement: wrap(frame),
    parent: globalThis,
    top: globalThis,
  };
  const target = Object.assign(new EventTarget(), own);
  for (const name of /** @type {const} */ (['addEventListener', 'removeEventListener', 'dispatchEvent'])) {
    Object.defineProperty(target, name, {
      value: target[name].bind(target),
      writable: true,
      configurable: true,
    });
  }
  return new Proxy(target, {
    get(_, key, receiver) {
      if (key === 'window' || key === 'self') return receiver;
      if (key in target || typeof key === 'symbol' || !(key in globalThis)) return Reflect.get(target, key);
      loop.notice(`tickscope runs no script in a frame, and a frame's \`${key}\` is not its own`);
      // Only interfaces are lent: the page's `postMessage` or `location` would act on the wrong window.
      return /^[A-Z]/.test(key) ? Reflect.get(globalThis, key) : undefined;
    },
  });
}

/** @type {(frame: TreeNode, html: string) => void} */
function show(frame, html) {
  const document = tree.createDocument();
  new (require('./parser.js').Parser)(document).finish(html);
  if (tree.subtreeOf(document).some((node) => node.tag === 'script'))
    loop.notice('tickscope runs no script in a frame');
  documents.set(frame, document);
}

/** @param {TreeNode} frame https://html.spec.whatwg.org/#process-the-iframe-attributes */
function connectFrame(frame) {
  const [srcdoc, src] = [tree.attributeOf(frame, 'srcdoc'), tree.attributeOf(frame, 'src')];
  if (!documents.has(frame)) show(frame, '');
  if (srcdoc === null && src && src !== 'about:blank') {
    if (!page.isEmulated)
      loop.notice(`tickscope doesn't load frames: <iframe src="${src}"> stays blank, and fires no \`load\``);
  } else if (srcdoc === null) {
    tree.reactions.push(() => void fireAt(frame, 'load'));
  } else {
    const release = loop.holdLoading('complete');
    loop.queueTask({ source: 'dom-manipulation', label: 'frame loads', delay: SRCDOC_LATENCY }, () => {
      if (frame.connected && tree.attributeOf(frame, 'srcdoc') === srcdoc) {
        show(frame, srcdoc);
        fireAt(frame, 'load');
      }
      release();
    });
  }
}

tree.watchers.push({ disconnected: (element) => void documents.delete(element) });

/** @param {unknown} object */
function documentOf(object) {
  const document = documents.get(nodeOf(object));
  if (document) document.view ??= createWindow(nodeOf(object), document);
  return document;
}

class Frame {
  get contentDocument() {
    return wrap(documentOf(this));
  }
  get contentWindow() {
    return documentOf(this)?.view ?? null;
  }
}

module.exports = { Frame, connectFrame };
