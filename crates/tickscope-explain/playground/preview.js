// Shows the program's HTML, and makes a step of what the reader does in it.
//
// The HTML may be a stranger's. It loses every attribute that could load or run something, and its frame has no
// scripts and no network either.

import { byId, element } from '../page/dom.js';
import { say } from '../page/words.js';

const FRAME = `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>body { font: 15px system-ui, sans-serif }</style>`;
const EMBEDDERS = 'script, link, meta, base, iframe, frame, object, embed, template, noscript';
const INERT_ATTRIBUTE =
  /^(id|class|style|hidden|type|value|placeholder|disabled|checked|selected|for|alt|title|open|name|role|(col|row)span|(aria|data)-.+)$/;
const TEXT_FIELDS =
  'textarea, input:not([type=checkbox], [type=radio], [type=button], [type=submit], [type=reset])';

/** @type {(node: Element) => string} */
function selectorOf(node) {
  const [id, parent] = [`#${CSS.escape(node.id)}`, node.parentElement];
  if (node.id && node.ownerDocument.querySelectorAll(id).length === 1) return id;
  if (!parent || node.localName === 'body') return node.localName;
  const alike = [...parent.children].filter(({ localName }) => localName === node.localName);
  const own = alike.length > 1 ? `${node.localName}:nth-of-type(${alike.indexOf(node) + 1})` : node.localName;
  return `${selectorOf(parent)} > ${own}`;
}

/** @param {string} html */
function inertCopy(html) {
  const page = new DOMParser().parseFromString(html, 'text/html');
  for (const node of page.querySelectorAll(EMBEDDERS)) node.remove();
  for (const node of page.querySelectorAll('*')) {
    for (const name of Element.prototype.getAttributeNames.call(node)) {
      if (!INERT_ATTRIBUTE.test(name)) Element.prototype.removeAttribute.call(node, name);
    }
  }
  return page;
}

/** @param {(step: string) => void} onStep Is given a line of TOML, in which a JSON string is a string. */
export function previewPanel(onStep) {
  const frame = Object.assign(element('iframe', ''), { title: say('preview') });
  frame.sandbox.add('allow-same-origin');
  frame.srcdoc = FRAME;
  const quote = JSON.stringify;
  let [shown, blank] = ['', /** @type {Element[]} */ ([])];

  /** @param {Event} event */
  function onClick(event) {
    const target = /** @type {Element} */ (event.target);
    if (target.closest(`${TEXT_FIELDS}, select`) || target.matches('html')) return;
    event.preventDefault();
    onStep(`click = ${quote(selectorOf(target))}`);
  }

  /** @param {Event} event */
  function onChange(event) {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const [where, value] = [quote(selectorOf(field)), quote(field.value)];
    if (field.matches('select')) onStep(`select = { in = ${where}, option = ${value} }`);
    else if (field.value) onStep(`type = { into = ${where}, text = ${value} }`);
  }

  function paint() {
    const page = frame.contentDocument;
    if (!page || blank.length === 0) return;
    const { head, body } = inertCopy(shown);
    for (const node of page.querySelectorAll('head > *')) if (!blank.includes(node)) node.remove();
    page.head.append(...head.querySelectorAll('style'));
    page.body = body;
  }

  frame.onload = () => {
    blank = [...(frame.contentDocument?.head.children ?? [])];
    frame.contentDocument?.addEventListener('click', onClick);
    frame.contentDocument?.addEventListener('change', onChange);
    paint();
  };
  byId('preview').append(frame);

  return {
    /** @param {string} html */
    show(html) {
      byId('preview').hidden = !html.trim();
      if (html === shown) return;
      shown = html;
      paint();
    },
  };
}
