// The members of tables, their sections, rows and cells: https://html.spec.whatwg.org/#tables

/** @import { TreeNode } from './types.js' */
const { domException } = require('../web/idl.js');
const { nodeOf, partOf, wrap } = require('./node.js');
const tree = require('./tree.js');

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

/** @type {(items: TreeNode[], index: number) => void} */
function removeAt(items, index) {
  checkIndex(index, items.length - 1);
  const item = items.at(index);
  if (item) tree.remove(item);
}

/** A table, or one of its sections. */
class Rows {
  get rows() {
    return listOf(this, 'rows', rowsOf);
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
    removeAt(rowsOf(nodeOf(this)), index);
  }
}

class Table {
  get tBodies() {
    return listOf(this, 'tBodies', (table) => childrenTagged(table, 'tbody'));
  }
  createTBody() {
    const next = childrenTagged(nodeOf(this), 'tbody').pop()?.next;
    return wrap(insertNew(nodeOf(this), 'tbody', next ?? undefined));
  }
}

/** @type {Record<string, (table: TreeNode) => TreeNode | undefined>} The parts that a table has one of, and what each goes before. */
const SINGLE_PARTS = {
  caption: (table) => table.first ?? undefined,
  tHead: (table) => tree.childrenOf(table).find(({ tag }) => tag && tag !== 'caption' && tag !== 'colgroup'),
  tFoot: () => undefined,
};
for (const [name, nextIn] of Object.entries(SINGLE_PARTS)) {
  const [tag, suffix] = [name.toLowerCase(), name[0].toUpperCase() + name.slice(1)];
  /** @type {(table: unknown) => TreeNode | undefined} */
  const partIn = (table) => childrenTagged(nodeOf(table), tag)[0];
  const members = {
    /** @returns {unknown} */
    get [name]() {
      return wrap(partIn(this));
    },
    set [name](/** @type {any} */ part) {
      removeAt(childrenTagged(nodeOf(this), tag).slice(0, 1), -1);
      if (part) tree.splice(nodeOf(this), nodeOf(part), nextIn(nodeOf(this)) ?? null);
    },
    [`create${suffix}`]() {
      return wrap(partIn(this) ?? insertNew(nodeOf(this), tag, nextIn(nodeOf(this))));
    },
    [`delete${suffix}`]() {
      removeAt(childrenTagged(nodeOf(this), tag).slice(0, 1), -1);
    },
  };
  Object.defineProperties(Table.prototype, Object.getOwnPropertyDescriptors(members));
}

class TableRow {
  get cells() {
    return listOf(this, 'cells', cellsOf);
  }
  get rowIndex() {
    const table = tree.lineageOf(nodeOf(this)).find((node) => node.tag === 'table');
    return table ? rowsOf(table).indexOf(nodeOf(this)) : -1;
  }
  get sectionRowIndex() {
    const { parent } = nodeOf(this);
    return parent ? rowsOf(parent).indexOf(nodeOf(this)) : -1;
  }
  insertCell(index = -1) {
    const cells = cellsOf(nodeOf(this));
    checkIndex(index, cells.length);
    return wrap(insertNew(nodeOf(this), 'td', cells[index]));
  }
  /** @param {number} index */
  deleteCell(index) {
    removeAt(cellsOf(nodeOf(this)), index);
  }
}

class TableCell {
  get cellIndex() {
    const { parent } = nodeOf(this);
    return parent?.tag === 'tr' ? cellsOf(parent).indexOf(nodeOf(this)) : -1;
  }
}

module.exports = { Rows, Table, TableCell, TableRow };
