// A property's value after the cascade, inheritance, and the defaults of common properties.

/** @import { TreeNode } from './types.js' */
const { cascadedValue } = require('./cascade.js');
const { ELEMENT, lineageOf } = require('./tree.js');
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
    if (value === 'initial' || value === 'unset') return 'inline';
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

module.exports = { INITIAL, specifiedValue, substituteVariables };
