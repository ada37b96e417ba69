// `CSSStyleDeclaration`, and the `style` attribute behind `element.style`.
// DEVIATION: a shorthand counts as one declaration, and few values are checked.

/** @import { Declaration, TreeNode } from './types.js' */
const native = require('native:dom');
const { INTERNAL, checkInternal, defineInterface } = require('../web/idl.js');
const { nodeOf, partOf } = require('./node.js');
const { isProperty, valueIn } = require('./properties.js');
const { attributeOf, setAttribute } = require('./tree.js');

/** @typedef {{ read(): Declaration[], write(declarations: Declaration[]): void, computed?(name: string): string }} Store */

/** A symbol, because a proxy can't pass private fields on. */
const STORE = Symbol('store');
const TAKES_LENGTH =
  /^((min-|max-)?(width|height)|top|right|bottom|left|(margin|padding)(-\w+)?|font-size|gap|border-(radius|width))$/;

/** With these, the prefix names the standard property. */
const ALIASED =
  /^-webkit-(?=animation|transition|transform|filter|flex|border-radius|box-shadow|user-select|appearance)/;

/** @type {(name: unknown) => string} */
const propertyName = (name) =>
  `${name}`.startsWith('--') ? `${name}` : `${name}`.toLowerCase().replace(ALIASED, '');

/** @type {(declaration: Declaration) => Declaration[]} As a browser keeps it; nothing if a browser would not. */
function normalize(declaration) {
  const { name, value } = declaration;
  if (name.startsWith('--')) return [declaration];
  if (value === '' || /^(undefined|NaN)/.test(value)) return [];
  if (name.endsWith('color') && value[0] === '#')
    return [{ ...declaration, value: native.toRgb(value) ?? value }];
  if (Number.isNaN(+value)) return [declaration];
  if (!TAKES_LENGTH.test(name)) return [{ ...declaration, value: `${+(+value).toPrecision(6)}` }];
  return +value === 0 ? [{ ...declaration, value: '0px' }] : [];
}

/** @type {(css: string) => Declaration[]} */
function parse(css) {
  const all = native.parseDeclarations(css).flatMap(normalize);
  return all.filter((it) => it === all.findLast(({ name }) => name === it.name));
}

/** @type {(declarations: Declaration[]) => string} */
const serialize = (declarations) =>
  declarations
    .map(({ name, value, important }) => `${name}: ${value}${important ? ' !important' : ''};`)
    .join(' ');

/** @type {(element: TreeNode) => Declaration[]} */
function inlineDeclarationsOf(element) {
  const css = attributeOf(element, 'style');
  if (!css) return [];
  if (element.inlineStyle?.css !== css) element.inlineStyle = { css, declarations: parse(css) };
  return element.inlineStyle.declarations;
}

/** https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface */
class CSSStyleDeclaration {
  /**
   * @param {unknown} key
   * @param {Store} store
   */
  constructor(key, store) {
    checkInternal(key);
    this[STORE] = store;
  }

  get cssText() {
    return serialize(this[STORE].read());
  }
  set cssText(css) {
    this[STORE].write(parse(`${css ?? ''}`));
  }
  get cssFloat() {
    return this.getPropertyValue('float');
  }
  set cssFloat(value) {
    this.setProperty('float', value);
  }
  get length() {
    return this[STORE].read().length;
  }
  /** @param {number} index */
  item(index) {
    return this[STORE].read()[index]?.name ?? '';
  }
  [Symbol.iterator]() {
    return this[STORE].read()
      .map(({ name }) => name)
      .values();
  }

  /** @param {unknown} name */
  getPropertyValue(name) {
    const [store, property] = [this[STORE], propertyName(name)];
    return store.computed?.(property) ?? valueIn(store.read(), property) ?? '';
  }
  /** @param {unknown} name */
  getPropertyPriority(name) {
    return this[STORE].read().some((it) => it.important && it.name === propertyName(name)) ? 'important' : '';
  }

  /** @type {(name: unknown, value: unknown, priority?: unknown) => void} */
  setProperty(property, given, priority) {
    const [name, text] = [propertyName(property), given === null ? '' : `${given}`.trim()];
    if (!text) return void this.removeProperty(name);
    const parsed = native.parseDeclarations(`${name}:${text}`);
    if (parsed.length !== 1 || parsed[0].important) return;
    const [declaration] = normalize({ ...parsed[0], important: priority === 'important' });
    if (!declaration) return;
    const declarations = this[STORE].read();
    const index = declarations.findIndex((it) => it.name === name);
    if (index < 0) this[STORE].write([...declarations, declaration]);
    else if (serialize([declarations[index]]) !== serialize([declaration]))
      this[STORE].write(declarations.with(index, declaration));
  }

  /** @param {unknown} name */
  removeProperty(name) {
    const old = this.getPropertyValue(name);
    if (old) this[STORE].write(this[STORE].read().filter((it) => it.name !== propertyName(name)));
    return old;
  }
}
defineInterface(CSSStyleDeclaration);

/** @type {(style: object, key: string | symbol) => string | undefined} The CSS property that a key stands for. */
function propertyFor(style, key) {
  if (typeof key !== 'string' || key in style || !/^-?[a-z][a-z-]*$/i.test(key)) return undefined;
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`).replace(/^webkit-/, '-webkit-');
}

/** @type {ProxyHandler<CSSStyleDeclaration>} */
const AS_PROPERTIES = {
  has: (style, key) => key in style || isProperty(propertyFor(style, key) ?? ''),
  get(style, key) {
    const property = propertyFor(style, key);
    if (property) return style.getPropertyValue(property) || (isProperty(property) ? '' : undefined);
    return typeof key === 'string' && +key < style.length ? style.item(+key) : Reflect.get(style, key);
  },
  set(style, key, value) {
    const property = propertyFor(style, key);
    if (property) style.setProperty(property, value);
    return !!property || Reflect.set(style, key, value);
  },
};

/** @type {(store: Store) => CSSStyleDeclaration} */
const createStyle = (store) => new Proxy(new CSSStyleDeclaration(INTERNAL, store), AS_PROPERTIES);

class InlineStyle {
  /** @returns {CSSStyleDeclaration} */
  get style() {
    return partOf(this, 'style', (element) =>
      createStyle({
        read: () => inlineDeclarationsOf(element),
        write(declarations) {
          element.inlineStyle = { css: serialize(declarations), declarations };
          setAttribute(element, 'style', element.inlineStyle.css);
        },
      }),
    );
  }
  set style(css) {
    nodeOf(this).object.style.cssText = css;
  }
}

module.exports = { CSSStyleDeclaration, InlineStyle, createStyle, inlineDeclarationsOf, parse, serialize };
