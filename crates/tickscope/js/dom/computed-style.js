// `getComputedStyle`. Lengths stay as written.

/** @import { TreeNode } from './types.js' */
const native = require('native:dom');
const { domException } = require('../web/idl.js');
const { flushStyles } = require('./style-sources.js');
const { nodeOf } = require('./node.js');
const { specifiedValue, substituteVariables } = require('./specified-style.js');
const { ELEMENT, isInPage } = require('./tree.js');

/** @type {(element: TreeNode, property: string) => string} */
function styleOf(element, property) {
  if (/^(transition|animation)-/.test(property))
    return require('./motion-style.js').longhandOf(element, property);
  const value = substituteVariables(element, specifiedValue(element, property));
  if (property.startsWith('--')) return value;
  if (property.endsWith('color')) return native.toRgb(value) ?? value;
  if (value === '' || Number.isNaN(+value)) return value;
  return +value === 0 && !/opacity|z-index|order|flex|scale/.test(property) ? '0px' : `${+value}`;
}

/** @param {unknown} object UNSUPPORTED: pseudo-elements, and values part of the way through a transition. */
function getComputedStyle(object) {
  const element = nodeOf(object);
  if (element.type !== ELEMENT) throw new TypeError("The value is not of type 'Element'.");
  return require('./style.js').createStyle({
    read: () => [],
    write() {
      throw domException('NoModificationAllowedError', 'These styles are computed, and therefore read-only.');
    },
    computed(property) {
      flushStyles();
      return isInPage(element) ? styleOf(element, property) : '';
    },
  });
}

/** @global getComputedStyle */
module.exports = { getComputedStyle, styleOf };
