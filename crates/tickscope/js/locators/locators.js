// The elements that a locator names: CSS, or one of Playwright's forms. A real browser runs this file too.

/** @import { Dom } from './types.js' */
/** @typedef {{ fits: (text: string) => boolean, fitsLoosely: (text: string) => boolean }} Pattern */
const { namer, selectorOf } = require('./roles.js');

const WITHOUT_TEXT = ['head', 'noscript', 'script', 'style', 'template'];
const LABELED = 'button, input, meter, output, progress, select, textarea, [aria-label], [aria-labelledby]';
const FORM = /^(alt|css|data-testid|label|nth|placeholder|role|testid|text|title)=(.*)$/s;
const OPTION =
  /\[\s*([\w-]+)\s*(?:=\s*((?:"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\/(?:\\.|[^/])*\/|[^\]])*?))?\s*\]/g;

/** @type {Record<string, string | undefined>} The CSS for each state that `role=` can ask for. */
const STATES = Object.assign(Object.create(null), {
  checked: 'input:checked, [aria-checked=true]',
  disabled: ':disabled, [aria-disabled=true]',
  expanded: '[aria-expanded=true], details[open]',
  pressed: '[aria-pressed=true]',
  selected: 'option:checked, [aria-selected=true]',
});

/** @param {string} text */
const tidy = (text) => text.normalize().replace(/\s+/g, ' ').trim();

/** @type {(css: string, separator: string) => string[]} Not inside brackets or quotes. */
function split(css, separator) {
  const parts = [''];
  let depth = 0;
  for (const [token] of css.matchAll(/\\.|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\s+>>\s+|\s*[>+~,]\s*|\s+|./gs)) {
    if (token === '(' || token === '[') depth++;
    if (token === ')' || token === ']') depth--;
    if (!depth && (token.trim() || ' ') === separator) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts;
}

/** @type {(words: string) => Pattern | null} `Save`, `"Save"`, `"Save"i` or `/save/i`. Null if it is malformed. */
function patternOf(words) {
  const [, source, flags] = /^\/(.+)\/([imsu]*)$/s.exec(words) ?? [];
  if (source) {
    try {
      const expression = new RegExp(source, flags);
      return { fits: (text) => expression.test(text), fitsLoosely: () => false };
    } catch {
      return null;
    }
  }
  const [, quote, quoted, suffix] = /^(["'])(.*)\1\s*([is]?)$/s.exec(words) ?? [];
  const wanted = tidy(quote ? quoted.replace(/\\(["'\\])/g, '$1') : words);
  const isExact = !!quote && suffix !== 'i';
  const fitsLoosely = (/** @type {string} */ text) =>
    !isExact && !!text && text.toLowerCase().includes(wanted.toLowerCase());
  return words ? { fits: (text) => text === wanted, fitsLoosely } : null;
}

/** @type {<T>(items: T[], textsOf: (item: T) => string[], pattern: Pattern) => T[]} Whole matches, if there are any. */
function fitting(items, textsOf, pattern) {
  const texts = items.map((item) => textsOf(item).map(tidy));
  const whole = items.filter((_, index) => texts[index].some(pattern.fits));
  return whole.length ? whole : items.filter((_, index) => texts[index].some(pattern.fitsLoosely));
}

/**
 * @template Node
 * @param {Dom<Node>} dom
 */
function locators(dom) {
  /** @type {(node: Node) => Node[]} The open shadow roots in and under it. */
  const shadowsIn = (node) =>
    [node, ...(dom.query(node, '*') ?? [])].flatMap((element) => {
      const shadow = dom.shadowOf(element);
      return shadow ? [shadow, ...shadowsIn(shadow)] : [];
    });

  /** @type {(node: Node | null) => Node[]} */
  const lineageOf = (node) => (node ? [node, ...lineageOf(dom.parentOf(node))] : []);

  /** @type {(scopes: Node[]) => (css: string) => Node[]} Searches under them, in open shadow roots too. */
  function searchIn(scopes) {
    const roots = scopes.flatMap((scope) => [scope, ...shadowsIn(scope)]);
    return (css) => [...new Set(roots.flatMap((root) => dom.query(root, css) ?? []))];
  }

  /** @type {(css: string, scopes: Node[]) => Node[] | null} A space between selectors also steps into a shadow root. */
  function byCss(css, scopes) {
    const direct = scopes.map((scope) => dom.query(scope, css));
    if (direct.includes(null)) return null;
    if (direct.some((found) => found?.length)) return direct.flatMap((found) => found ?? []);
    const search = searchIn(scopes);
    /** @type {(outer: Node[], inner: Node[]) => Node[]} */
    const within = (outer, inner) =>
      inner.filter((node) => lineageOf(dom.parentOf(node)).some((above) => outer.includes(above)));
    return split(css.trim(), ',').flatMap((selector) => split(selector, ' ').map(search).reduce(within));
  }

  /** @type {(pattern: Pattern, scopes: Node[]) => Node[]} The innermost elements that have just this text, or else have it in them. */
  function byText(pattern, scopes) {
    /** @type {[whole: Node[], loose: Node[]]} */
    const [whole, loose] = [[], []];
    /** @type {(node: Node) => string} */
    function read(node) {
      const tag = dom.tagOf(node);
      if (WITHOUT_TEXT.includes(tag)) return '';
      const [wholeBefore, looseBefore] = [whole.length, loose.length];
      const shadow = dom.shadowOf(node);
      if (shadow) dom.childrenOf(shadow).forEach(read);
      const text = dom.dataOf(node) ?? dom.childrenOf(node).map(read).join('');
      if (!tag) return text;
      const shown = tidy(text);
      if (whole.length === wholeBefore && pattern.fits(shown)) whole.push(node);
      if (loose.length === looseBefore && pattern.fitsLoosely(shown)) loose.push(node);
      return text;
    }
    scopes.forEach(read);
    return whole.length ? whole : loose;
  }

  const namesNow = () => namer(dom, (css) => searchIn([dom.document])(css));

  /** @type {(element: Node) => boolean} Assistive technology doesn't see it. */
  const isHidden = (element) =>
    lineageOf(element).some((it) => dom.tagOf(it) && dom.attributeOf(it, 'aria-hidden') === 'true') ||
    dom.obstacleTo(element) === 'hidden';

  /** @type {(words: string, scopes: Node[]) => Node[] | null} As in `button[name="Add"][pressed]`. */
  function byRole(words, scopes) {
    const [, role, options = ''] = /^([a-z]+)\s*(\[.*\])?$/s.exec(words) ?? [];
    if (!role || options.replace(OPTION, '').trim()) return null;
    let css = `:is(${selectorOf(role)})`;
    /** @type {Pattern | null | undefined} */
    let name;
    for (const [, key, value = 'true'] of options.matchAll(OPTION)) {
      if (key === 'name') name = patternOf(value);
      else if (key === 'level' && /^\d+$/.test(value))
        css += `:is([aria-level="${value}"], h${value}:not([aria-level]))`;
      else if (STATES[key] && /^(true|false)$/.test(value))
        css += `:${value === 'true' ? 'is' : 'not'}(${STATES[key]})`;
      else return null;
    }
    if (name === null) return null;
    const shown = searchIn(scopes)(css).filter((element) => !isHidden(element));
    const { nameOf } = namesNow();
    return name ? fitting(shown, (element) => [nameOf(element, role)], name) : shown;
  }

  /** @type {(part: string, scopes: Node[]) => Node[] | null} */
  function byPart(part, scopes) {
    const [, form = 'css', words = part] = FORM.exec(part) ?? [];
    if (form === 'css') return byCss(words, scopes);
    if (form === 'role') return byRole(words, scopes);
    if (form === 'nth') return /^-?\d+$/.test(words) ? scopes.slice(+words, +words + 1 || undefined) : null;
    const pattern = patternOf(words);
    if (!pattern) return null;
    if (form === 'text') return byText(pattern, scopes);
    if (form === 'label') return fitting(searchIn(scopes)(LABELED), namesNow().labelsOf, pattern);
    const isTestId = form.endsWith('testid');
    const attribute = isTestId ? 'data-testid' : form;
    const valueOf = (/** @type {Node} */ element) => [dom.attributeOf(element, attribute) ?? ''];
    const candidates = searchIn(scopes)(`[${attribute}]`);
    return fitting(candidates, valueOf, isTestId ? { ...pattern, fitsLoosely: () => false } : pattern);
  }

  /** @type {(locator: string) => Node[] | null} Each part after a `>>` looks inside the last one's elements. Null if it is malformed. */
  function matchesOf(locator) {
    let found = [dom.document];
    for (const part of split(locator, '>>')) {
      const next = byPart(part, found);
      if (!next) return null;
      found = [...new Set(next)];
    }
    return found;
  }

  return { lineageOf, matchesOf, shadowsIn };
}

/** @type {(locator: string) => boolean} */
const isCss = (locator) => !FORM.test(locator) && split(locator, '>>').length === 1;

module.exports = { isCss, locators, tidy };
