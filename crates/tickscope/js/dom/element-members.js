// The members of links, scripts and templates, and other small ones.

const { nodeOf, partOf, wrap } = require('./node.js');
const tree = require('./tree.js');

class TextHolder {
  get text() {
    return tree.textOf(nodeOf(this));
  }
  set text(value) {
    tree.setText(nodeOf(this), `${value}`);
  }
}

class Hyperlink {
  /** @this {any} */
  toString() {
    return this.href;
  }
}
for (const part of /** @type {const} */ ([
  'origin',
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
])) {
  Object.defineProperty(Hyperlink.prototype, part, {
    get() {
      return require('native:web').parseUrl(this.href)?.[part] ?? '';
    },
    set(value) {
      const { parseUrl, setUrlPart } = require('native:web');
      if (part !== 'origin' && parseUrl(this.href)) this.href = setUrlPart(this.href, part, `${value}`).href;
    },
  });
}

class Script {
  get async() {
    const script = nodeOf(this);
    return tree.hasAttribute(script, 'async') || (!script.ordered && script.fromParser === undefined);
  }
  set async(value) {
    nodeOf(this).ordered = !value;
    tree.setAttribute(nodeOf(this), 'async', value ? '' : null);
  }
}

class Template {
  get content() {
    return wrap(nodeOf(this).content);
  }
}

/** @type {(holder: unknown, tag: string) => unknown} */
const descendantsOf = (holder, tag) =>
  partOf(holder, tag, (node) =>
    require('./collections.js').liveCollection(() => tree.subtreeOf(node).filter((it) => it.tag === tag)),
  );

class DataList {
  get options() {
    return descendantsOf(this, 'option');
  }
}

class ImageMap {
  get areas() {
    return descendantsOf(this, 'area');
  }
}

class GlobalAttributes {
  get draggable() {
    const element = nodeOf(this);
    const stated = /^(true|false)$/i.exec(tree.attributeOf(element, 'draggable') ?? '');
    if (stated) return stated[0].toLowerCase() === 'true';
    return element.tag === 'img' || (element.tag === 'a' && tree.hasAttribute(element, 'href'));
  }
  set draggable(value) {
    tree.setAttribute(nodeOf(this), 'draggable', `${!!value}`);
  }
  get spellcheck() {
    return inheritedAttribute(this, 'spellcheck') !== 'false';
  }
  set spellcheck(value) {
    tree.setAttribute(nodeOf(this), 'spellcheck', `${!!value}`);
  }
  get translate() {
    return inheritedAttribute(this, 'translate') !== 'no';
  }
  set translate(value) {
    tree.setAttribute(nodeOf(this), 'translate', value ? 'yes' : 'no');
  }
}

/** @type {(holder: unknown, name: string) => string | undefined} */
function inheritedAttribute(holder, name) {
  const nearest = tree.lineageOf(nodeOf(holder)).find((node) => tree.hasAttribute(node, name));
  return nearest && tree.attributeOf(nearest, name)?.toLowerCase();
}

module.exports = { TextHolder, Hyperlink, Script, Template, DataList, ImageMap, GlobalAttributes };
