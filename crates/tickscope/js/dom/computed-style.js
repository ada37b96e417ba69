// `getComputedStyle`: the cascade, inheritance, and the defaults of common properties. Lengths stay as written.

/** @import { TreeNode } from './types.js' */
const native = require('native:dom');
const { domException } = require('../web/idl.js');
const { cascadedValue } = require('./cascade.js');
const { flushStyles } = require('./effects.js');
const { nodeOf } = require('./node.js');
const { ELEMENT, isInPage, lineageOf } = require('./tree.js');
const { isHiddenByDefault } = require('./visibility.js');

const INHERITED =
  /^(--|font|color$|cursor$|direction$|line-height$|pointer-events$|text-align$|visibility$|white-space$)/;

/** @type {Record<string, string | undefined>} */
const INITIAL = {
  __proto__: /** @type {any} */ (null),
  'background-color': 'rgba(0, 0, 0, 0)',
  color: 'black',
  direction: 'ltr',
  float: 'none',
  'font-size': '16px',
  'font-weight': '400',
  opacity: '1',
  overflow: 'visible',
  'pointer-events': 'auto',
  position: 'static',
  transform: 'none',
  visibility: 'visible',
  'white-space': 'normal',
  'z-index': 'auto',
  cursor: 'auto',
  top: 'auto',
  right: 'auto',
  bottom: 'auto',
  left: 'auto',
  width: 'auto',
  height: 'auto',
};

/** The tags that are not `inline`: https://html.spec.whatwg.org/#rendering */
const DISPLAYS = Object.entries({
  block: `address article aside blockquote body dd details dialog div dl dt fieldset figcaption figure footer form h1 h2 h3
    h4 h5 h6 header hr html legend main menu nav ol option p pre section summary ul`,
  'inline-block': 'button input meter progress select textarea',
  'list-item': 'li',
  contents: 'slot',
  table: 'table',
  'table-row': 'tr',
  'table-cell': 'td th',
  'table-row-group': 'tbody',
  'table-header-group': 'thead',
  'table-footer-group': 'tfoot',
}).map(([display, tags]) => ({ display, tags: tags.split(/\s+/) }));

/** @type {(element: TreeNode, property: string) => string} */
function specifiedValue(element, property) {
  const value = cascadedValue(element, property);
  if (value !== undefined && !/^(inherit|initial|unset|revert)$/.test(value)) return value;
  if (property === 'display') {
    return isHiddenByDefault(element)
      ? 'none'
      : (DISPLAYS.find(({ tags }) => tags.includes(element.tag))?.display ?? 'inline');
  }
  if (property === 'white-space' && element.tag === 'pre') return 'pre';
  const parent = lineageOf(element, true).find((node) => node !== element && node.type === ELEMENT);
  if (parent && (value === 'inherit' || (value !== 'initial' && INHERITED.test(property))))
    return specifiedValue(parent, property);
  return INITIAL[property] ?? (/^(margin|padding)/.test(property) ? '0px' : '');
}

/** @type {(element: TreeNode, value: string, seen?: string[]) => string} */
function substituteVariables(element, value, seen = []) {
  return value.replace(/var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)/g, (_, name, fallback = '') => {
    const found = seen.includes(name) ? '' : specifiedValue(element, name);
    return found ? substituteVariables(element, found, [...seen, name]) : fallback.trim();
  });
}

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
    valueOf(property) {
      flushStyles();
      return isInPage(element) ? styleOf(element, property) : '';
    },
  });
}

module.exports = { getComputedStyle, styleOf, substituteVariables };
