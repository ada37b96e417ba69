// SVG and MathML elements. They have what every element has, and no members of their own.

const { defineInterface } = require('../web/idl.js');
const { Element } = require('./element.js');
const { nodeOf, wrap } = require('./node.js');
const { attributeOf, lineageOf, setAttribute } = require('./tree.js');

const SVG = 'http://www.w3.org/2000/svg';
const MATHML = 'http://www.w3.org/1998/Math/MathML';

class SVGElement extends Element {
  get ownerSVGElement() {
    return wrap(lineageOf(nodeOf(this).parent).find((it) => it.name === 'svg' && it.namespace === SVG));
  }

  get className() {
    const element = nodeOf(this);
    return {
      get baseVal() {
        return attributeOf(element, 'class') ?? '';
      },
      set baseVal(value) {
        setAttribute(element, 'class', `${value}`);
      },
    };
  }
}
class SVGSVGElement extends SVGElement {}
class MathMLElement extends Element {}
for (const type of [SVGElement, SVGSVGElement, MathMLElement]) defineInterface(type);

/** @type {(name: string, namespace: string) => typeof Element} */
function classOf(name, namespace) {
  if (namespace === SVG) return name === 'svg' ? SVGSVGElement : SVGElement;
  return namespace === MATHML ? MathMLElement : Element;
}

module.exports = { SVGElement, SVGSVGElement, MathMLElement, classOf };
