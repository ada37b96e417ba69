// `@media`, `@supports` and `@container`: https://drafts.csswg.org/css-conditional-5/

/** @import { TreeNode } from './types.js' */
const native = require('native:dom');
const loop = require('native:loop');
const { evaluate, hasFeature, matchesMedia } = require('./media-queries.js');
const { ELEMENT, document, lineageOf } = require('./tree.js');
const { view } = require('./view.js');

/** @type {(condition: string) => boolean} */
const supports = (condition) =>
  evaluate(condition.trim(), (inside, name) => {
    if (name) return name !== 'selector' || !!native.select(inside, document, () => false, 'self');
    const [declaration] = native.parseDeclarations(inside);
    return !!declaration && require('./properties.js').isSupported(declaration.name, declaration.value);
  });

/** @type {(query: string, element: TreeNode) => boolean} A container whose size nothing states is as large as the window. */
function matchesContainer(query, element) {
  const { cascadedValue } = require('./cascade.js');
  const [, wanted, condition = query] = /^(?!not\b)([\w-]+)\s+(.*)$/s.exec(query) ?? [];
  const named = lineageOf(element, true).filter(
    (it) =>
      it !== element &&
      it.type === ELEMENT &&
      (!wanted || cascadedValue(it, 'container-name')?.split(/\s+/).includes(wanted)),
  );
  const container = condition.includes('style(')
    ? named[0]
    : named.find((it) => cascadedValue(it, 'container-type')?.includes('size'));
  if (!container) return false;
  return evaluate(condition, (inside, name) => {
    if (name) {
      const [{ name: property = '', value = undefined } = {}] = native.parseDeclarations(inside);
      return (
        name === 'style' && require('./specified-style.js').specifiedValue(container, property) === value
      );
    }
    const side = /height|block-size/.test(inside) ? 'height' : 'width';
    const length = require('./sizes.js').lengthOf(container, side);
    if (length === undefined)
      loop.notice('there is no layout: for `@container`, an element is as large as the window');
    return hasFeature(inside.replace(/(inline|block)-size/, side), { ...view, [side]: length ?? view[side] });
  });
}

/** @type {(condition: string, element: TreeNode) => boolean} An at-rule's name, a space, and its prelude. */
function holds(condition, element) {
  const prelude = condition.slice(condition.indexOf(' ') + 1);
  if (condition.startsWith('media')) return matchesMedia(prelude);
  return condition.startsWith('supports') ? supports(prelude) : matchesContainer(prelude, element);
}

module.exports = { holds, supports };
