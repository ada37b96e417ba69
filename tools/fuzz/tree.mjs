// Random programs from a grammar, as trees, so that they can be shrunk.
//
// In a template, `$Name` is a part of that sort, `$#` a number that no other node has, and `«a¦b»` one of a and b.

/**
 * @typedef {{ leaves: string[], branches: string[] }} Sort
 * @typedef {Record<string, Sort>} Grammar The first leaf of a sort is its simplest form.
 * @typedef {{ sort: string, template: string, parts: Tree[] }} Tree
 */

const PART = /\$([A-Z][a-z]+)/g;

/** @param {number} seed */
function picker(seed) {
  let state = seed;
  /** @type {<T>(items: T[]) => T} */
  return (items) => {
    // A Weyl sequence, scrambled as in MurmurHash3's last step.
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return items[((mixed ^ (mixed >>> 16)) >>> 0) % items.length];
  };
}

/** @type {(grammar: Grammar, seed: number, depth: number) => Tree} From the sort `Program`. */
export function grow(grammar, seed, depth) {
  const pick = picker(seed);
  let count = 0;
  /** @type {(sort: string, room: number) => Tree} */
  function sprout(sort, room) {
    const { leaves, branches } = grammar[sort];
    const mayEnd = leaves.length > 0 && (!branches.length || pick([0, 1, 2, 3]) >= room);
    const template = pick(mayEnd ? leaves : branches)
      .replaceAll(/«(.*?)»/g, (_, choices) => pick(choices.split('¦')))
      .replaceAll('$#', `${++count}`);
    return { sort, template, parts: [...template.matchAll(PART)].map(([, part]) => sprout(part, room - 1)) };
  }
  return sprout('Program', depth);
}

/** @type {(tree: Tree) => string} */
export function textOf({ template, parts }) {
  let next = 0;
  return template.replaceAll(PART, () => textOf(parts[next++]));
}

/** @type {(tree: Tree) => Tree[]} */
const descendantsOf = (tree) => tree.parts.flatMap((part) => [part, ...descendantsOf(part)]);

/** @type {(grammar: Grammar, tree: Tree) => Tree[]} Each tree that has one node replaced by something in it. */
function reductionsOf(grammar, tree) {
  const { sort, parts } = tree;
  const number = /\d+/.exec(tree.template)?.[0] ?? '0';
  const simplest = grammar[sort].leaves
    .slice(0, 1)
    .map((leaf) => ({ sort, template: leaf.replace('$#', number), parts: [] }));
  return [
    ...(parts.length ? simplest : []),
    ...descendantsOf(tree).filter((inner) => inner.sort === sort && inner.parts.length),
    ...parts.flatMap((part, index) =>
      reductionsOf(grammar, part).map((smaller) => ({ ...tree, parts: parts.with(index, smaller) })),
    ),
  ];
}

/**
 * @param {Grammar} grammar
 * @param {Tree} tree
 * @param {(text: string) => Promise<boolean>} stillFails
 * @param {number} tries
 */
export async function shrink(grammar, tree, stillFails, tries) {
  const tried = new Set();
  for (let smallest = tree; ;) {
    const untried = reductionsOf(grammar, smallest).find((smaller) => !tried.has(textOf(smaller)));
    if (!untried || tried.size >= tries) return smallest;
    tried.add(textOf(untried));
    if (await stillFails(textOf(untried))) smallest = untried;
  }
}
