// Builds the tree that the HTML parser in `src/dom/parser.rs` describes.

/** @import { Attribute, ParserStep, TreeNode } from './types.js' */
const native = require('native:dom');
const { attachDeclared } = require('./slots.js');
const tree = require('./tree.js');

class Parser {
  #native;
  #nodes;
  #owner;

  /**
   * @param {TreeNode} root
   * @param {TreeNode} [context] For a fragment: the element that it is parsed as the inside of.
   */
  constructor(root, context) {
    this.#native = context
      ? native.createParser(context.name, context.namespace ?? '')
      : native.createParser();
    this.#nodes = [root];
    this.#owner = root.document;
  }

  /** @type {(html: string, isLast: boolean) => { script: TreeNode | null, rest: string }} Stops after a script. */
  feed(html, isLast) {
    const { steps, script, rest } = native.parse(this.#native, html, isLast);
    for (let index = 0; index < steps.length; index++) this.#take(steps[index], steps[index + 1]);
    return { script: script === null ? null : this.#nodes[script], rest };
  }

  /** @param {string} html Parsed to its end. Its scripts never run. */
  finish(html) {
    for (let fed = this.feed(html, true); fed.script;) fed = this.feed(fed.rest, true);
  }

  /** @type {(step: ParserStep, following?: ParserStep) => unknown} */
  #take(step, following) {
    const nodes = this.#nodes;
    switch (step.kind) {
      case 'element': {
        // Made inert, since it may be bound for a template. But a custom element is constructed before it has attributes.
        const parent =
          following?.kind === 'append' && step.name.includes('-') ? nodes[following.parent] : undefined;
        const element = tree.createElement(
          (parent?.content ?? parent)?.document ?? tree.inertDocument,
          step.name,
          step.namespace,
          step.attributes.find((it) => it.name === 'is')?.value,
        );
        tree.react();
        if (step.name === 'script' || step.name === 'img') {
          element[this.#owner === tree.document ? 'fromParser' : 'started'] = true;
        }
        nodes.push(element);
        addAttributes(element, step.attributes);
        return tree.react();
      }
      case 'comment':
        return nodes.push(tree.createComment(this.#owner, step.data));
      case 'doctype': {
        const { name, publicId, systemId } = step;
        return nodes.push(
          Object.assign(tree.createNode(this.#owner, tree.DOCTYPE, name), { publicId, systemId }),
        );
      }
      case 'append':
        return this.#insert(nodes[step.parent], step.child, null);
      case 'before': {
        const sibling = nodes[step.sibling];
        return this.#insert(sibling.parent ?? nodes[step.fallback], step.child, sibling.parent && sibling);
      }
      case 'remove':
        return tree.remove(nodes[step.node]);
      case 'moveChildren':
        return tree
          .childrenOf(nodes[step.node])
          .forEach((child) => tree.splice(nodes[step.parent], child, null));
      case 'addAttributes':
        return addAttributes(nodes[step.node], step.attributes);
      case 'quirks':
        nodes[0].quirks = true;
    }
  }

  /** @type {(parent: TreeNode, child: number | string, next: TreeNode | null) => void} */
  #insert(parent, child, next) {
    parent = parent.content ?? parent;
    if (typeof child === 'number') {
      const node = this.#nodes[child];
      if (node.tag === 'template' && this.#owner === tree.document && attachDeclared(parent, node)) return;
      // A script may have moved the parent into the very node that the parser now moves.
      if (!node.first || !tree.lineageOf(parent).includes(node)) tree.splice(parent, node, next);
      return;
    }
    const previous = next ? next.previous : parent.last;
    if (previous?.type === tree.TEXT) tree.setData(previous, previous.data + child, previous.data.length, 0);
    else tree.splice(parent, tree.createText(parent.document, child), next);
  }
}

/** @type {(element: TreeNode, attributes: Attribute[]) => void} */
function addAttributes(element, attributes) {
  for (const attribute of attributes) {
    if (!tree.hasAttribute(element, attribute.name))
      tree.changeAttribute(element, attribute, attribute.value);
  }
}

module.exports = { Parser };
