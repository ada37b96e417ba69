// The members of links, scripts, templates and tables.

/** @import { TreeNode } from './types.js' */
const { domException } = require('../web/idl.js');
const { nodeOf, partOf, wrap } = require('./node.js');
const tree = require('./tree.js');

class TextHolder {
  get text() {
    return tree.textOf(nodeOf(this));
  }
  set text(value) {
    tree.setText(nodeOf(this), `${value}`);
  }
}

class Hyperlink {
  /** @this {any} */
  toString() {
    return this.href;
  }
}
for (const part of /** @type {const} */ ([
  'origin',
  'protocol',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
])) {
  Object.defineProperty(Hyperlink.prototype, part, {
    get() {
      return require('native:web').parseUrl(this.href)?.[part] ?? '';
    },
    set(value) {
      const { parseUrl, setUrlPart } = require('native:web');
      if (part !== 'origin' && parseUrl(this.href)) this.href = setUrlPart(this.href, part, `${value}`).href;
    },
  });
}

class Script {
  get async() {
    const script = nodeOf(this);
    return tree.hasAttribute(script, 'async') || (!script.ordered && script.fromParser === undefined);
  }
  set async(value) {
    nodeOf(this).ordered = !value;
    tree.setAttribute(nodeOf(this), 'async', value ? '' : null);
  }
}

class Template {
  get content() {
    return wrap(nodeOf(this).content);
  }
}

/** @type {(parent: TreeNode, ...tags: string[]) => TreeNode[]} */
const childrenTagged = (parent, ...tags) =>
  tree.childrenOf(parent).filter((child) => tags.includes(child.tag));
/** @type {(table: TreeNode) => TreeNode[]} */
const rowsOf = (table) =>
  [childrenTagged(table, 'thead'), childrenTagged(table, 'tbody', 'tr'), childrenTagged(table, 'tfoot')]
    .flat()
    .flatMap((child) => (child.tag === 'tr' ? child : childrenTagged(child, 'tr')));
/** @type {(row: TreeNode) => TreeNode[]} */
const cellsOf = (row) => childrenTagged(row, 'td', 'th');

/** @type {(holder: unknown, name: string, find: (node: TreeNode) => TreeNode[]) => unknown} */
const listOf = (holder, name, find) =>
  partOf(holder, name, (node) => require('./collections.js').liveCollection(() => find(node)));

/** @type {(index: number, highest: number) => void} */
function checkIndex(index, highest) {
  if (index < -1 || index > highest)
    throw domException('IndexSizeError', `The index ${index} is outside [-1, ${highest}].`);
}

/** @type {(parent: TreeNode, tag: string, next?: TreeNode) => TreeNode} */
function insertNew(parent, tag, next) {
  const element = tree.createElement(parent.document, tag);
  tree.splice(next?.parent ?? parent, element, next ?? null);
  return element;
}

/** A table, or one of its sections. */
class Table {
  get rows() {
    return listOf(this, 'rows', rowsOf);
  }
  get tBodies() {
    return listOf(this, 'tBodies', (table) => childrenTagged(table, 'tbody'));
  }
  get tHead() {
    return wrap(childrenTagged(nodeOf(this), 'thead')[0]);
  }
  get tFoot() {
    return wrap(childrenTagged(nodeOf(this), 'tfoot')[0]);
  }
  insertRow(index = -1) {
    const table = nodeOf(this);
    const rows = rowsOf(table);
    checkIndex(index, rows.length);
    const body = () => childrenTagged(table, 'tbody').pop() ?? insertNew(table, 'tbody');
    return wrap(
      insertNew(rows.at(-1)?.parent ?? (table.tag === 'table' ? body() : table), 'tr', rows[index]),
    );
  }
  /** @param {number} index */
  deleteRow(index) {
    const rows = rowsOf(nodeOf(this));
    checkIndex(index, rows.length - 1);
    const row = rows.at(index);
    if (row) tree.remove(row);
  }
}

class TableRow {
  get cells() {
    return listOf(this, 'cells', cellsOf);
  }
  get rowIndex() {
    const table = tree.lineageOf(nodeOf(this)).find((node) => node.tag === 'table');
    return table ? rowsOf(table).indexOf(nodeOf(this)) : -1;
  }
  insertCell(index = -1) {
    const cells = cellsOf(nodeOf(this));
    checkIndex(index, cells.length);
    return wrap(insertNew(nodeOf(this), 'td', cells[index]));
  }
}

module.exports = { TextHolder, Hyperlink, Script, Template, Table, TableRow };
