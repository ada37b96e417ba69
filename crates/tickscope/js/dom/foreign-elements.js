// SVG and MathML elements. UNSUPPORTED: SVG's geometry, and the properties that mirror its attributes.

/** @import { TreeNode } from './types.js' */
const { chromiumInterface } = require('native:web');
const { INTERNAL, checkInternal, defineInterface } = require('../web/idl.js');
const { Element } = require('./element.js');
const { elementById } = require('./ids.js');
const { nodeOf, partOf, wrap } = require('./node.js');
const { reflect } = require('./reflect.js');
const { attributeOf, lineageOf, setAttribute } = require('./tree.js');

const SVG = 'http://www.w3.org/2000/svg';
const MATHML = 'http://www.w3.org/1998/Math/MathML';

class SVGAnimatedString {
  #place;

  /**
   * @param {unknown} key
   * @param {[element: TreeNode, attribute: string]} place
   */
  constructor(key, place) {
    checkInternal(key);
    this.#place = place;
  }

  get baseVal() {
    return attributeOf(...this.#place) ?? '';
  }
  set baseVal(value) {
    setAttribute(...this.#place, `${value}`);
  }
  get animVal() {
    return this.baseVal;
  }
}

/** @type {(holder: unknown, attribute: string) => SVGAnimatedString} */
const animatedString = (holder, attribute) =>
  partOf(
    holder,
    `animated ${attribute}`,
    (element) => new /** @type {any} */ (classNamed('SVGAnimatedString'))(INTERNAL, [element, attribute]),
  );

class SVGElement extends Element {
  get ownerSVGElement() {
    return wrap(lineageOf(nodeOf(this).parent).find((it) => it.name === 'svg' && it.namespace === SVG));
  }
  get viewportElement() {
    return this.ownerSVGElement;
  }
  get className() {
    return animatedString(this, 'class');
  }
}
reflect(SVGElement, 'nonce');

class SVGGraphicsElement extends SVGElement {
  getBBox() {
    return require('./geometry.js').rectOf(nodeOf(this));
  }
}

class SVGSVGElement extends SVGGraphicsElement {
  /** @param {unknown} id */
  getElementById(id) {
    return wrap(elementById(nodeOf(this), `${id}`));
  }
}

class SVGAElement extends SVGGraphicsElement {
  get href() {
    return animatedString(this, 'href');
  }
  get target() {
    return animatedString(this, 'target');
  }
}

class MathMLElement extends Element {}

const written = {
  SVGAnimatedString,
  SVGElement,
  SVGGraphicsElement,
  SVGSVGElement,
  SVGAElement,
  MathMLElement,
};
/** @type {Record<string, any>} */
const classes = Object.create(null);

/** @type {(name: string) => typeof Element} The classes that aren't written out above have only stand-ins of their own. */
function classNamed(name) {
  if (classes[name]) return classes[name];
  const parent = chromiumInterface(name)?.[1] ?? '';
  const Base = parent.startsWith('SVG') ? classNamed(parent) : Element;
  const type =
    Reflect.get(written, name) ?? Object.defineProperty(class extends Base {}, 'name', { value: name });
  defineInterface(type);
  return (classes[name] = type);
}

/** @type {Record<string, typeof Element>} */
const classesByTag = Object.create(null);

/** @type {(name: string, namespace: string) => typeof Element} */
function classOf(name, namespace) {
  if (namespace !== SVG) return namespace === MATHML ? classNamed('MathMLElement') : Element;
  return (classesByTag[name] ??= classNamed(chromiumInterface(`SVG${name}Element`)?.[0] ?? 'SVGElement'));
}

/** @global MathMLElement SVGAnimatedString SVG*Element */
module.exports = new Proxy(
  { classOf },
  { get: (_, name) => (name === 'classOf' ? classOf : classNamed(String(name))) },
);
