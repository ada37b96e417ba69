// Roles and accessible names, as far as locators need them. A real browser runs this file too.

/** @import { Dom } from './types.js' */

/** @type {(names: string) => string} */
const inputs = (names) => `input:is(${names.replace(/\S+/g, '[type="$&" i]').replaceAll('] [', '],[')})`;
const BUTTON_INPUTS = inputs('button file image reset submit');
const NOT_TEXT = inputs('button checkbox file hidden image number radio range reset search submit');
const NAMED = ':is([aria-label], [aria-labelledby], [title])';
const OUTSIDE_SECTIONS = ':not(:is(article, aside, main, nav, section) *)';
const IS_LIST_BOX = '[multiple], [size]:not([size="0"], [size="1"])';

/** @type {Record<string, string | undefined>} https://www.w3.org/TR/html-aam-1.0/#html-element-role-mappings */
const IMPLICIT = Object.assign(Object.create(null), {
  article: 'article',
  banner: `header${OUTSIDE_SECTIONS}`,
  blockquote: 'blockquote',
  button: `button, ${BUTTON_INPUTS}`,
  caption: 'caption',
  cell: 'td:not(:is([role=grid], [role=treegrid]) *)',
  checkbox: inputs('checkbox'),
  code: 'code',
  columnheader: 'th:not([scope=row])',
  combobox: `select:not(${IS_LIST_BOX}), input[list]:not(${NOT_TEXT}), input[list][type=search]`,
  complementary: 'aside',
  contentinfo: `footer${OUTSIDE_SECTIONS}`,
  definition: 'dd',
  deletion: 'del',
  dialog: 'dialog',
  emphasis: 'em',
  figure: 'figure',
  form: `form${NAMED}`,
  gridcell: ':is([role=grid], [role=treegrid]) td',
  group: 'details, fieldset, optgroup',
  heading: 'h1, h2, h3, h4, h5, h6',
  img: 'img:not([alt=""]), svg',
  insertion: 'ins',
  link: 'a[href], area[href]',
  list: 'menu, ol, ul',
  listbox: `datalist, select:is(${IS_LIST_BOX})`,
  listitem: 'li',
  main: 'main',
  meter: 'meter',
  navigation: 'nav',
  option: 'option',
  paragraph: 'p',
  progressbar: 'progress',
  radio: inputs('radio'),
  region: `section${NAMED}`,
  row: 'tr',
  rowgroup: 'tbody, tfoot, thead',
  rowheader: 'th[scope=row]',
  search: 'search',
  searchbox: `${inputs('search')}:not([list])`,
  separator: 'hr',
  slider: inputs('range'),
  spinbutton: inputs('number'),
  status: 'output',
  strong: 'strong',
  table: 'table',
  term: 'dfn, dt',
  textbox: `textarea, input:not([list], ${NOT_TEXT})`,
  time: 'time',
});

/** https://www.w3.org/TR/wai-aria-1.2/#namefromcontent */
const NAMED_BY_CONTENT = `button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox
  menuitemradio option radio row rowheader switch tab tooltip treeitem`.split(/\s+/);
/** @type {Record<string, string | undefined>} */
const CAPTIONS = { fieldset: 'legend', figure: 'figcaption', svg: 'title', table: 'caption' };
const INLINE = 'a abbr b bdi cite code em i kbd label mark q s small span strong sub sup time u'.split(' ');

/** @type {(role: string) => string} The CSS for the elements that have a role. */
function selectorOf(role) {
  const explicit = `[role="${role}"], [role^="${role} "]`;
  return IMPLICIT[role] ? `${explicit}, :is(${IMPLICIT[role]}):not([role])` : explicit;
}

/**
 * Names the page's elements as they are now: https://www.w3.org/TR/accname-1.2/#computation-steps
 * UNSUPPORTED: text from `::before` and `::after`.
 * @template Node
 * @param {Dom<Node>} dom
 * @param {(css: string) => Node[]} everywhere Searches the document and its open shadow roots.
 */
function namer(dom, everywhere) {
  /** @type {Map<Node | null | undefined, Node[]> | undefined} */
  let labelsByControl;

  /** @type {(node: Node) => Node} */
  function rootOf(node) {
    const parent = dom.parentOf(node);
    return parent && dom.shadowOf(parent) !== node ? rootOf(parent) : node;
  }

  /** @type {(element: Node) => string[]} The text of each label, from the first kind of label that it has. */
  function labelsOf(element) {
    const ids = dom.attributeOf(element, 'aria-labelledby')?.match(/\S+/g) ?? [];
    const referred = ids.flatMap((id) => dom.query(rootOf(element), `[id=${JSON.stringify(id)}]`) ?? []);
    if (referred.length) return referred.map((label) => textOf(label, element));
    const own = dom.attributeOf(element, 'aria-label');
    if (own?.trim()) return [own];
    labelsByControl ??= Map.groupBy(everywhere('label'), dom.controlOf);
    return (labelsByControl.get(element) ?? []).map((label) => textOf(label, element));
  }

  /** @type {(node: Node, named: Node) => string} What a node adds to the name of `named`. */
  function textOf(node, named) {
    const tag = dom.tagOf(node);
    const own =
      tag && node !== named && (dom.attributeOf(node, 'aria-label') || dom.attributeOf(node, 'alt'));
    const text = own || dom.dataOf(node);
    if (text !== undefined) return text;
    // A slot shows its host's children.
    const host = tag === 'slot' && !dom.attributeOf(node, 'name') && dom.parentOf(rootOf(node));
    const children = dom.childrenOf(host || dom.shadowOf(node) || node);
    return children.map((child) => (child === named ? '' : spacedTextOf(child, named))).join('');
  }

  /** @type {(node: Node, named: Node) => string} */
  function spacedTextOf(node, named) {
    const tag = dom.tagOf(node);
    if (!tag) return dom.dataOf(node) ?? '';
    if (dom.attributeOf(node, 'aria-hidden') === 'true') return '';
    if (tag !== 'title' && dom.obstacleTo(node) === 'hidden') return '';
    return INLINE.includes(tag) ? textOf(node, named) : ` ${textOf(node, named)} `;
  }

  /** @type {(element: Node, role: string) => string} */
  function nameOf(element, role) {
    const caption = dom.childrenOf(element).find((it) => dom.tagOf(it) === CAPTIONS[dom.tagOf(element)]);
    return (
      labelsOf(element).join(' ').trim() ||
      dom.attributeOf(element, 'alt') ||
      (caption && textOf(caption, element).trim()) ||
      (NAMED_BY_CONTENT.includes(role) && textOf(element, element).trim()) ||
      dom.attributeOf(element, 'title') ||
      dom.attributeOf(element, 'placeholder') ||
      ''
    );
  }

  return { labelsOf, nameOf };
}

module.exports = { namer, selectorOf };
