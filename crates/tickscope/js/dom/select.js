// `select` and `option`. Selectedness is worked out when it is read, so no change to the tree needs watching.

/** @import { TreeNode } from './types.js' */
const { INTERNAL, defineInterface } = require('../web/idl.js');
const { HTMLCollection, liveCollection } = require('./collections.js');
const { formOf, isDisabled } = require('./controls.js');
const { noteState } = require('./control-state.js');
const { fireInputAndChange } = require('./fire.js');
const { nodeOf, partOf, wrap } = require('./node.js');
const tree = require('./tree.js');

/** @type {(select: TreeNode) => TreeNode[]} */
const optionsOf = (select) => tree.subtreeOf(select).filter((node) => node.tag === 'option');
/** @type {(option: TreeNode) => TreeNode | undefined} */
const selectOf = (option) => tree.lineageOf(option).find((node) => node.tag === 'select');
/** @type {(option: TreeNode) => string} */
const optionText = (option) =>
  tree
    .textOf(option)
    .replace(/[ \t\n\f\r]+/g, ' ')
    .replace(/^ | $/g, '');
/** @type {(option: TreeNode) => string} */
const optionValue = (option) => tree.attributeOf(option, 'value') ?? optionText(option);
/** @type {(option: TreeNode) => boolean} */
const claimsSelected = (option) => option.checked ?? tree.hasAttribute(option, 'selected');

/**
 * https://html.spec.whatwg.org/#selectedness-setting-algorithm
 * @type {(select: TreeNode) => TreeNode[]}
 */
function selectedOptionsOf(select) {
  const options = optionsOf(select);
  const claimed = options.filter(claimsSelected);
  if (tree.hasAttribute(select, 'multiple')) return claimed;
  const staysBlank = select.blankWith === options.length || Number(tree.attributeOf(select, 'size')) > 1;
  return claimed.length || staysBlank
    ? claimed.slice(-1)
    : options.filter((it) => !isDisabled(it)).slice(0, 1);
}

/** @type {(option: TreeNode) => boolean} */
function isSelected(option) {
  const select = selectOf(option);
  return select ? selectedOptionsOf(select).includes(option) : claimsSelected(option);
}

/** @type {(select: TreeNode) => string} */
const selectValue = (select) => selectedOptionsOf(select).map(optionValue)[0] ?? '';

/** @type {(select: TreeNode, chosen: TreeNode | undefined) => void} */
function choose(select, chosen) {
  const [old, options] = [selectValue(select), optionsOf(select)];
  for (const option of options) option.checked = option === chosen;
  select.blankWith = chosen ? undefined : options.length;
  noteState(select, 'value', old, selectValue(select));
}

/** @type {(select: TreeNode, key: string) => void} An arrow, or the first letter of an option. */
function chooseByKey(select, key) {
  const options = optionsOf(select).filter((it) => !isDisabled(it));
  const index = options.indexOf(selectedOptionsOf(select)[0]);
  /** @type {Record<string, TreeNode | undefined>} */
  const byKey = {
    ArrowDown: options[index + 1],
    ArrowUp: options[index - 1],
    Home: options[0],
    End: options.at(-1),
  };
  const ahead = [...options.slice(index + 1), ...options];
  const chosen =
    key.length > 1 ? byKey[key] : ahead.find((it) => optionText(it)[0]?.toLowerCase() === key.toLowerCase());
  if (chosen) chooseForUser(select, chosen);
}

/** @type {(select: TreeNode, chosen: TreeNode) => void} */
function chooseForUser(select, chosen) {
  const before = selectedOptionsOf(select);
  if (before.length === 1 && before[0] === chosen) return;
  choose(select, chosen);
  fireInputAndChange(select);
}

/** A symbol, because a proxy can't pass private fields on. */
const SELECT = Symbol('select');

class HTMLOptionsCollection extends HTMLCollection {
  /**
   * @param {unknown} key
   * @param {Select} select
   */
  constructor(key, select) {
    super(key);
    this[SELECT] = select;
  }

  get length() {
    return this[SELECT].length;
  }
  set length(length) {
    this[SELECT].length = length;
  }
  get selectedIndex() {
    return this[SELECT].selectedIndex;
  }
  set selectedIndex(index) {
    this[SELECT].selectedIndex = index;
  }
  /** @type {(option: unknown, before?: unknown) => void} */
  add(option, before) {
    this[SELECT].add(option, before);
  }
  /** @param {number} index */
  remove(index) {
    this[SELECT].remove(index | 0);
  }
}
defineInterface(HTMLOptionsCollection);

class Select {
  get type() {
    return tree.hasAttribute(nodeOf(this), 'multiple') ? 'select-multiple' : 'select-one';
  }
  get value() {
    return selectValue(nodeOf(this));
  }
  set value(value) {
    choose(
      nodeOf(this),
      optionsOf(nodeOf(this)).find((it) => optionValue(it) === `${value}`),
    );
  }
  get selectedIndex() {
    return optionsOf(nodeOf(this)).indexOf(selectedOptionsOf(nodeOf(this))[0]);
  }
  set selectedIndex(index) {
    choose(nodeOf(this), optionsOf(nodeOf(this))[index]);
  }
  get selectedOptions() {
    const selected = selectedOptionsOf(nodeOf(this));
    return liveCollection(() => selected);
  }
  /** @returns {any} */
  get options() {
    return partOf(this, 'options', (select) =>
      liveCollection(() => optionsOf(select), new HTMLOptionsCollection(INTERNAL, this)),
    );
  }
  get length() {
    return optionsOf(nodeOf(this)).length;
  }
  set length(length) {
    for (const option of optionsOf(nodeOf(this)).slice(length)) tree.remove(option);
  }

  /** @param {number} index */
  item(index) {
    return this.options.item(index);
  }
  /** @param {unknown} name */
  namedItem(name) {
    return this.options.namedItem(name);
  }
  /** @type {(option: unknown, before?: unknown) => void} */
  add(option, before) {
    const select = nodeOf(this);
    const next = typeof before === 'number' ? optionsOf(select)[before] : before ? nodeOf(before) : undefined;
    require('./node-editing.js').insert(next?.parent ?? select, nodeOf(option), next ?? null);
  }
  /** @param {number} [index] */
  remove(index) {
    const node = index === undefined ? nodeOf(this) : optionsOf(nodeOf(this))[index];
    if (node) tree.remove(node);
  }
}

class OptionMembers {
  get value() {
    return optionValue(nodeOf(this));
  }
  set value(value) {
    tree.setAttribute(nodeOf(this), 'value', `${value}`);
  }
  get text() {
    return optionText(nodeOf(this));
  }
  set text(value) {
    tree.setText(nodeOf(this), `${value}`);
  }
  get label() {
    return tree.attributeOf(nodeOf(this), 'label') ?? this.text;
  }
  set label(value) {
    tree.setAttribute(nodeOf(this), 'label', `${value}`);
  }
  get selected() {
    return isSelected(nodeOf(this));
  }
  set selected(value) {
    const option = nodeOf(this);
    const select = selectOf(option);
    if (value && select && !tree.hasAttribute(select, 'multiple')) choose(select, option);
    else option.checked = !!value;
  }
  get form() {
    const select = selectOf(nodeOf(this));
    return wrap(select && formOf(select));
  }
  get index() {
    const select = selectOf(nodeOf(this));
    return select ? optionsOf(select).indexOf(nodeOf(this)) : 0;
  }
}

module.exports = {
  HTMLOptionsCollection,
  Select,
  OptionMembers,
  isSelected,
  selectedOptionsOf,
  selectValue,
  optionValue,
  chooseByKey,
  chooseForUser,
};
