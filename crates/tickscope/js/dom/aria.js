// The properties that mirror `aria-` attributes: https://w3c.github.io/aria/#ARIAMixin

/** @import { TreeNode } from './types.js' */
const { ARIA_ELEMENTS, ARIA_TEXTS } = require('./member-names.js');
const { elementById } = require('./ids.js');
const { nodeOf, partOf, wrap } = require('./node.js');
const { attributeOf, rootOf, setAttribute } = require('./tree.js');

class Aria {}

/** @type {(property: string) => string} */
const attributeFor = (property) =>
  `aria-${property
    .slice(4)
    .replace(/Elements?$/, '')
    .toLowerCase()}`;
/** @type {(holder: unknown, attribute: string) => { nodes: TreeNode[] }} Those that were set as elements, not by id. */
const explicitFor = (holder, attribute) => partOf(holder, attribute, () => ({ nodes: [] }));

for (const property of ARIA_TEXTS.split(/\s+/)) {
  const attribute = attributeFor(property);
  Object.defineProperty(Aria.prototype, property, {
    get() {
      return attributeOf(nodeOf(this), attribute);
    },
    set(value) {
      setAttribute(nodeOf(this), attribute, value === null || value === undefined ? null : `${value}`);
    },
  });
}

for (const property of ARIA_ELEMENTS.split(/\s+/)) {
  const [attribute, isList] = [attributeFor(property), property.endsWith('s')];
  Object.defineProperty(Aria.prototype, property, {
    get() {
      const ids = attributeOf(nodeOf(this), attribute);
      if (ids === null) return null;
      const root = rootOf(nodeOf(this));
      const nodes = ids
        ? ids.split(/\s+/).flatMap((id) => elementById(root, id) ?? [])
        : explicitFor(this, attribute).nodes;
      return isList ? nodes.map(wrap) : wrap(nodes[0]);
    },
    set(value) {
      explicitFor(this, attribute).nodes = !value ? [] : (isList ? [...value] : [value]).map(nodeOf);
      setAttribute(nodeOf(this), attribute, value ? '' : null);
    },
  });
}

module.exports = { Aria };
