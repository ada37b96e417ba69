// The nodes that are neither elements nor documents.

/** @import { TreeNode } from './types.js' */
const { INTERNAL, checkArguments, defineInterface, domException } = require('../web/idl.js');
const { elementById } = require('./ids.js');
const { include } = require('./members.js');
const { Node, nodeOf, wrap } = require('./node.js');
const tree = require('./tree.js');

/** @type {(node: TreeNode, offset: number) => number} */
function checkOffset(node, offset) {
  if (offset >>> 0 <= node.data.length) return offset >>> 0;
  throw domException(
    'IndexSizeError',
    `The offset ${offset} is greater than the node's length (${node.data.length}).`,
  );
}

/** @type {(node: TreeNode, offset: number, count: number, data: unknown) => void} */
function replaceData(node, offset, count, data) {
  const start = checkOffset(node, offset);
  tree.setData(
    node,
    `${node.data.slice(0, start)}${data}${node.data.slice(start + (count >>> 0))}`,
    start,
    count >>> 0,
  );
}

/** @type {(node: TreeNode, offset: number) => TreeNode} */
function splitText(node, offset) {
  const tail = tree.createText(node.document, node.data.slice(checkOffset(node, offset)));
  if (node.parent) {
    tree.splice(node.parent, tail, node.next);
    tree.tell.split?.(node, offset >>> 0, tail);
  }
  replaceData(node, offset, tail.data.length, '');
  return tail;
}

/** https://dom.spec.whatwg.org/#interface-characterdata */
class CharacterData extends Node {
  get data() {
    return nodeOf(this).data;
  }
  set data(value) {
    tree.setData(nodeOf(this), value === null ? '' : `${value}`);
  }
  get length() {
    return nodeOf(this).data.length;
  }

  /** @type {(offset: number, count: number) => string} */
  substringData(offset, count) {
    const start = checkOffset(nodeOf(this), offset);
    return nodeOf(this).data.slice(start, start + (count >>> 0));
  }
  /** @param {unknown} data */
  appendData(data) {
    checkArguments(arguments.length, 1, 'appendData');
    replaceData(nodeOf(this), nodeOf(this).data.length, 0, data);
  }
  /** @type {(offset: number, data: unknown) => void} */
  insertData(offset, data) {
    replaceData(nodeOf(this), offset, 0, data);
  }
  /** @type {(offset: number, count: number) => void} */
  deleteData(offset, count) {
    replaceData(nodeOf(this), offset, count, '');
  }
  /** @type {(offset: number, count: number, data: unknown) => void} */
  replaceData(offset, count, data) {
    replaceData(nodeOf(this), offset, count, data);
  }
}
include(CharacterData, 'ChildNode ElementSiblings');

class Text extends CharacterData {
  constructor(/** @type {any} */ data = '', /** @type {any} */ node = undefined) {
    super(INTERNAL, data === INTERNAL ? node : tree.createText(tree.document, `${data}`));
  }

  get wholeText() {
    let first = nodeOf(this);
    while (first.previous?.type === tree.TEXT) first = first.previous;
    let text = first.data;
    for (let node = first.next; node?.type === tree.TEXT; node = node.next) text += node.data;
    return text;
  }

  /** @param {number} offset */
  splitText(offset) {
    return wrap(splitText(nodeOf(this), offset));
  }
}
include(Text, 'Slottable');

/** The platform takes it for text, so only its `nodeType` and its name tell it apart. */
class CDATASection extends Text {
  get nodeType() {
    return 4;
  }
}

class Comment extends CharacterData {
  constructor(/** @type {any} */ data = '', /** @type {any} */ node = undefined) {
    super(INTERNAL, data === INTERNAL ? node : tree.createComment(tree.document, `${data}`));
  }
}

class ProcessingInstruction extends CharacterData {
  get target() {
    return nodeOf(this).name;
  }
}

class DocumentType extends Node {
  get name() {
    return nodeOf(this).name;
  }
  get publicId() {
    return nodeOf(this).publicId ?? '';
  }
  get systemId() {
    return nodeOf(this).systemId ?? '';
  }
}
include(DocumentType, 'ChildNode');

class DocumentFragment extends Node {
  constructor(/** @type {unknown} */ key = undefined, /** @type {any} */ node = undefined) {
    super(INTERNAL, key === INTERNAL ? node : tree.createFragment(tree.document));
  }

  /** @param {unknown} id */
  getElementById(id) {
    return wrap(elementById(nodeOf(this), `${id}`));
  }
}
include(DocumentFragment, 'ParentNode ElementChildren Queries');

for (const type of [
  CharacterData,
  Text,
  CDATASection,
  Comment,
  ProcessingInstruction,
  DocumentType,
  DocumentFragment,
]) {
  defineInterface(type);
}

/** @type {(node: TreeNode) => new (key: symbol, node: TreeNode) => Node} */
function classOf({ type, name }) {
  if (type === tree.TEXT) return name === '#text' ? Text : CDATASection;
  if (type === tree.COMMENT) return Comment;
  if (type === tree.FRAGMENT) return DocumentFragment;
  return type === tree.DOCTYPE ? DocumentType : ProcessingInstruction;
}

module.exports = {
  CharacterData,
  Text,
  CDATASection,
  Comment,
  ProcessingInstruction,
  DocumentType,
  DocumentFragment,
  classOf,
  replaceData,
  splitText,
};
