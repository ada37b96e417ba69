// Finds the element that a scenario's gesture means. `tickscope confirm` runs this file in a real browser too,
// so it requires nothing, and reaches the page only through `Dom`.

/** @import { Dom, Finding, Gesture } from './types.js' */

const WITHOUT_TEXT = ['head', 'noscript', 'script', 'style', 'template'];
const FIELDS = 'input, textarea, select, [contenteditable]';

/** @param {string} text */
const tidy = (text) => text.normalize().replace(/\s+/g, ' ').trim();

/** @type {(css: string, separator: string) => string[]} Not inside brackets or quotes. */
function split(css, separator) {
  const parts = [''];
  let depth = 0;
  for (const [token] of css.matchAll(/\\.|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\s*[>+~,]\s*|\s+|./gs)) {
    if (token === '(' || token === '[') depth++;
    if (token === ')' || token === ']') depth--;
    if (!depth && (token.trim() || ' ') === separator) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts;
}

/**
 * @template Node
 * @param {Dom<Node>} dom
 */
function locator(dom) {
  /** @type {(node: Node) => Node[]} The open shadow roots in and under it. */
  const shadowsIn = (node) =>
    [node, ...(dom.query(node, '*') ?? [])].flatMap((element) => {
      const shadow = dom.shadowOf(element);
      return shadow ? [shadow, ...shadowsIn(shadow)] : [];
    });

  /** @type {(node: Node | null) => Node[]} */
  const lineageOf = (node) => (node ? [node, ...lineageOf(dom.parentOf(node))] : []);

  /** @type {(css: string) => Node[] | null} A space between selectors also steps into a shadow root. */
  function byCss(css) {
    const direct = dom.query(dom.document, css);
    if (!direct || direct.length) return direct;
    const roots = [dom.document, ...shadowsIn(dom.document)];
    const anywhere = (/** @type {string} */ part) => roots.flatMap((root) => dom.query(root, part) ?? []);
    /** @type {(outer: Node[], inner: Node[]) => Node[]} */
    const within = (outer, inner) =>
      inner.filter((node) => lineageOf(dom.parentOf(node)).some((above) => outer.includes(above)));
    return split(css.trim(), ',').flatMap((selector) => split(selector, ' ').map(anywhere).reduce(within));
  }

  /** @type {(words: string) => Node[]} The innermost elements that have just this text, or else have it in them. */
  function byText(words) {
    const quoted = /^(["'])(.*)\1$/s.exec(words);
    const wanted = tidy(quoted?.[2] ?? words);
    /** @type {[exact: Node[], loose: Node[]]} */
    const [exact, loose] = [[], []];
    /** @type {(node: Node) => string} */
    function read(node) {
      const tag = dom.tagOf(node);
      if (WITHOUT_TEXT.includes(tag)) return '';
      const [exactBefore, looseBefore] = [exact.length, loose.length];
      const shadow = dom.shadowOf(node);
      if (shadow) dom.childrenOf(shadow).forEach(read);
      const text = dom.dataOf(node) ?? dom.childrenOf(node).map(read).join('');
      const shown = tag && tidy(text);
      if (shown === wanted && tag && exact.length === exactBefore) exact.push(node);
      if (shown && loose.length === looseBefore && shown.toLowerCase().includes(wanted.toLowerCase()))
        loose.push(node);
      return text;
    }
    read(dom.document);
    return exact.length || quoted ? exact : loose;
  }

  /** @type {(element: Node) => string} What a user reads there. */
  function textOf(element) {
    const inShadows = shadowsIn(element).flatMap((shadow) => dom.childrenOf(shadow).map(dom.shownTextOf));
    return dom.valueOf(element) ?? [dom.shownTextOf(element), ...inShadows].join('\n').trim();
  }

  /** @type {(element: Node) => Node} Keys go to a label's control, and to the field inside a component. */
  function fieldOf(element) {
    const label = lineageOf(element).find((node) => dom.tagOf(node) === 'label');
    const isField = ['input', 'select', 'textarea'].includes(dom.tagOf(element));
    const shadow = dom.shadowOf(element);
    const inner = shadow ? dom.query(shadow, FIELDS) : null;
    return (!isField && label && dom.controlOf(label)) || (inner?.length === 1 ? inner[0] : element);
  }

  /** @type {(element: Node, gesture: Gesture) => Finding<Node>} */
  function examine(element, gesture) {
    const { kind, target } = gesture;
    const obstacle = dom.obstacleTo(element);
    if (obstacle === 'hidden' || (obstacle && kind !== 'expect'))
      return { problem: 'unreachable', why: `the element is ${obstacle}`, element };
    if (kind === 'expect') {
      const [found, wanted] = [tidy(textOf(element)), tidy(gesture.text ?? '')];
      if (gesture.exact ? found === wanted : found.includes(wanted)) return { element };
      return { problem: 'other-text', why: `its text is ${JSON.stringify(found.slice(0, 300))}`, element };
    }
    const isBlocked = (/** @type {Node} */ node) => dom.tagOf(node) !== 'fieldset' && dom.isDisabled(node);
    if (['click', 'type', 'press', 'select'].includes(kind) && lineageOf(element).some(isBlocked))
      return { problem: 'disabled', why: 'the element is disabled', element };
    if (kind === 'type' && dom.isReadOnly(element))
      return { problem: 'read-only', why: 'the element is read-only', element };
    if (kind !== 'select') return { element };
    if (dom.tagOf(element) !== 'select')
      return { problem: 'missing', why: `\`${target}\` is not a <select>` };
    const options = (dom.query(element, 'option') ?? []).filter((it) => !dom.isDisabled(it));
    const nameOf = (/** @type {Node} */ option) => tidy(dom.childrenOf(option).map(dom.dataOf).join(''));
    const option =
      options.find((it) => nameOf(it) === tidy(gesture.option ?? '')) ??
      options.find((it) => dom.valueOf(it) === gesture.option);
    if (option) return { element, option };
    return { problem: 'missing', why: `its options are ${JSON.stringify(options.slice(0, 20).map(nameOf))}` };
  }

  /**
   * @param {Gesture} gesture
   * @param {boolean} isStep A step takes the first match that can be used. So does `text=`; an input's CSS, the first.
   * @returns {Finding<Node>}
   */
  function find(gesture, isStep) {
    const { kind, target } = gesture;
    if (typeof target !== 'string') return {};
    const isText = target.startsWith('text=');
    const matches = isText ? byText(target.slice('text='.length)) : byCss(target);
    if (!matches || target === 'text=')
      return { problem: 'invalid', why: `\`${target}\` is not a valid selector` };
    /** @type {Finding<Node> | undefined} */
    let best;
    for (const match of isStep || isText ? matches : matches.slice(0, 1)) {
      const found = examine(['type', 'press', 'select'].includes(kind) ? fieldOf(match) : match, gesture);
      if (!found.problem) return found;
      if (!best || (best.problem === 'unreachable' && found.problem !== 'unreachable')) best = found;
    }
    return best ?? { problem: 'missing', why: `no element matches \`${target}\`` };
  }

  return { find, pageText: () => (dom.query(dom.document, 'body') ?? []).map(textOf).join('') };
}

module.exports = { locator };
