// Compiles XPath 1.0 into functions: https://www.w3.org/TR/xpath-10/#section-Expressions
// DEVIATION: a name matches in any namespace, and its prefix is ignored.

/**
 * @import { TreeNode } from './types.js'
 * @import { Focus, Value } from './xpath-values.js'
 * @typedef {(focus: Focus) => Value} Expression
 * @typedef {(node: TreeNode) => TreeNode[]} Step
 */
const { domException } = require('../web/idl.js');
const tree = require('./tree.js');
const { FUNCTIONS, OPERATORS, toBoolean, toNodes, toNumber } = require('./xpath-values.js');

const ATTRIBUTE = 2;
const TOKEN =
  /"[^"]*"|'[^']*'|\d+\.?\d*|\.\d+|\.\.|\/\/|::|[!<>]=|[\p{L}_][\p{L}\w.-]*(?::[\p{L}_*][\p{L}\w.-]*)?|\S/gu;
/** @type {Record<string, number>} */
const NODE_TYPES = {
  node: 0,
  text: tree.TEXT,
  comment: tree.COMMENT,
  'processing-instruction': tree.PROCESSING_INSTRUCTION,
};

/** @type {WeakMap<object, TreeNode>} An attribute is no node of the tree, so each gets one that has its element as parent. */
const attributeNodes = new WeakMap();

/** @type {Step} */
const attributesOf = (element) =>
  element.attributes.map((attribute) => {
    const node =
      attributeNodes.get(attribute) ?? tree.createNode(element.document, ATTRIBUTE, attribute.name);
    attributeNodes.set(attribute, node);
    return Object.assign(node, { parent: element, data: attribute.value });
  });

/** @type {(node: TreeNode, side: 'next' | 'previous') => TreeNode[]} */
function siblingsOf(node, side) {
  const found = [];
  for (let it = node[side]; it; it = it[side]) found.push(it);
  return found;
}

/** @type {Record<string, Step>} The nearest first. */
const AXES = {
  self: (node) => [node],
  parent: (node) => (node.parent ? [node.parent] : []),
  child: tree.childrenOf,
  attribute: attributesOf,
  ancestor: (node) => tree.lineageOf(node.parent),
  'ancestor-or-self': (node) => tree.lineageOf(node),
  descendant: (node) => tree.subtreeOf(node).slice(1),
  'descendant-or-self': (node) => tree.subtreeOf(node),
  'following-sibling': (node) => siblingsOf(node, 'next'),
  'preceding-sibling': (node) => siblingsOf(node, 'previous'),
  following: (node) =>
    tree
      .lineageOf(node)
      .flatMap((it) => siblingsOf(it, 'next'))
      .flatMap((it) => tree.subtreeOf(it)),
  preceding: (node) =>
    tree
      .lineageOf(node)
      .flatMap((it) => siblingsOf(it, 'previous'))
      .flatMap((it) => tree.subtreeOf(it).reverse()),
};

/** @type {(nodes: TreeNode[]) => TreeNode[]} Once each. */
function inTreeOrder(nodes) {
  if (nodes.length < 2) return nodes;
  const wanted = new Set(nodes);
  const all = tree.subtreeOf(tree.rootOf(nodes[0]));
  const hasAttributes = nodes.some((node) => node.type === ATTRIBUTE);
  return (hasAttributes ? all.flatMap((node) => [node, ...attributesOf(node)]) : all).filter((node) =>
    wanted.has(node),
  );
}

/** @type {(nodes: TreeNode[], predicate: Expression) => TreeNode[]} */
const filter = (nodes, predicate) =>
  nodes.filter((node, index) => {
    const value = predicate({ node, position: index + 1, size: nodes.length });
    return typeof value === 'number' ? value === index + 1 : toBoolean(value);
  });

/** @type {(text: string) => Expression} */
function compile(text) {
  const tokens = Array.from(text.match(TOKEN) ?? []).reverse();
  const peek = (ahead = 0) => tokens.at(-1 - ahead) ?? '';
  const take = () => tokens.pop() ?? '';
  const accept = (/** @type {string} */ token) => peek() === token && !!take();
  /** @param {unknown} isRight */
  function expect(isRight) {
    if (!isRight) throw domException('SyntaxError', `The string '${text}' is not a valid XPath expression.`);
  }

  /** @returns {Expression} */
  function binary(level = 0) {
    if (level === OPERATORS.length) return unary();
    let whole = binary(level + 1);
    while (Object.hasOwn(OPERATORS[level], peek())) {
      const [left, operate, right] = [whole, OPERATORS[level][take()], binary(level + 1)];
      whole = (focus) => operate(left(focus), right(focus));
    }
    return whole;
  }

  /** @returns {Expression} */
  function unary() {
    if (accept('-')) {
      const operand = unary();
      return (focus) => -toNumber(operand(focus));
    }
    const paths = [path()];
    while (accept('|')) paths.push(path());
    return paths.length === 1 ? paths[0] : (focus) => inTreeOrder(paths.flatMap((it) => toNodes(it(focus))));
  }

  /** @returns {Expression | undefined} */
  function primary() {
    if (/^(["']|\.?\d)/.test(peek())) {
      const token = take();
      return /^["']/.test(token) ? () => token.slice(1, -1) : () => +token;
    }
    const isCall = peek(1) === '(' && Object.hasOwn(FUNCTIONS, peek());
    const call = isCall ? FUNCTIONS[take()] : undefined;
    if (!accept('(')) return undefined;
    const operands = call && peek() === ')' ? [] : [binary()];
    while (call && accept(',')) operands.push(binary());
    expect(accept(')'));
    return call ? (focus) => call(focus, ...operands.map((it) => it(focus))) : operands[0];
  }

  function predicates() {
    const found = [];
    while (accept('[')) {
      found.push(binary());
      expect(accept(']'));
    }
    return found;
  }

  /** @returns {Expression} */
  function path() {
    const first = primary();
    const filters = first ? predicates() : [];
    const isAbsolute = !first && peek().startsWith('/');
    const steps = first || isAbsolute ? [] : [step()];
    while (peek().startsWith('/')) {
      if (take() === '//') steps.push(AXES['descendant-or-self']);
      if (steps.length || !isAbsolute || /^[\p{L}_*@.]/u.test(peek())) steps.push(step());
    }
    if (first && !filters.length && !steps.length) return first;
    return (focus) => {
      const start = first ? toNodes(first(focus)) : [isAbsolute ? tree.rootOf(focus.node) : focus.node];
      const found = steps.reduce(
        (nodes, next) => [...new Set(nodes.flatMap(next))],
        filters.reduce(filter, start),
      );
      // A predicate's short paths are in order as they are, and to sort each would read the whole tree.
      return steps.length === 1 && start.length === 1 && !backwards.has(steps[0])
        ? found
        : inTreeOrder(found);
    };
  }

  /** @type {Set<Step>} */
  const backwards = new Set();

  /** @returns {Step} */
  function step() {
    if (/^\.\.?$/.test(peek())) return take() === '.' ? AXES.self : AXES.parent;
    const axis = peek(1) === '::' ? take() : accept('@') ? 'attribute' : 'child';
    accept('::');
    const name = take().replace(/^.*:/, '');
    expect(Object.hasOwn(AXES, axis) && /^[\p{L}_*]/u.test(name));
    const isType = accept('(');
    if (isType) expect(Object.hasOwn(NODE_TYPES, name) && accept(')'));
    const type = isType ? NODE_TYPES[name] : axis === 'attribute' ? ATTRIBUTE : tree.ELEMENT;
    /** @param {TreeNode} node */
    const fits = (node) =>
      (!type || node.type === type) &&
      (isType || name === '*' || node.name === (node.tag ? name.toLowerCase() : name));
    const filters = predicates();
    /** @type {Step} */
    const made = (node) => filters.reduce(filter, AXES[axis](node).filter(fits));
    if (/^(ancestor|preceding)/.test(axis)) backwards.add(made);
    return made;
  }

  const whole = binary();
  expect(!tokens.length);
  return whole;
}

module.exports = { ATTRIBUTE, compile };
