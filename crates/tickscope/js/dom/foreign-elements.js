// SVG and MathML elements. UNSUPPORTED: SVG's geometry, and the properties that mirror its attributes.

/** @import { TreeNode } from './types.js' */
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
  partOf(holder, `animated ${attribute}`, (element) => new SVGAnimatedString(INTERNAL, [element, attribute]));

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

class SVGTitleElement extends SVGElement {}
class MathMLElement extends Element {}

for (const type of [
  SVGAnimatedString,
  SVGElement,
  SVGGraphicsElement,
  SVGSVGElement,
  SVGAElement,
  SVGTitleElement,
  MathMLElement,
])
  defineInterface(type);

const GRAPHICS =
  /^(circle|defs|ellipse|foreignObject|g|image|line|path|poly(gon|line)|rect|switch|text(Path)?|tspan|use)$/;
const OWN_CLASSES = new Map(Object.entries({ a: SVGAElement, svg: SVGSVGElement, title: SVGTitleElement }));

/** @type {(name: string, namespace: string) => typeof Element} */
function classOf(name, namespace) {
  if (namespace === SVG)
    return OWN_CLASSES.get(name) ?? (GRAPHICS.test(name) ? SVGGraphicsElement : SVGElement);
  return namespace === MATHML ? MathMLElement : Element;
}

module.exports = {
  SVGAnimatedString,
  SVGElement,
  SVGGraphicsElement,
  SVGSVGElement,
  SVGAElement,
  SVGTitleElement,
  MathMLElement,
  classOf,
};
