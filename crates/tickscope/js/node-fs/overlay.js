// The files that a program sees: those under its root, with its own changes laid over them in memory.
// Paths are absolute. As `native:node` does, these throw the name of a system error.

const loop = require('native:loop');
const native = require('native:node');
const { tmpdir } = require('../node/os.js');
const { basename, dirname, join, resolve } = require('../node/path.js');

/** How many bytes the files that a run has written may hold. */
const CAPACITY = 64 * 2 ** 20;
/** Linux's limit on the links in one path. */
const MOST_LINKS = 40;
let used = 0;
let hasLinks = false;

/** @typedef {native.Status & { mode?: number, uid?: number, gid?: number }} Status */

const now = () => loop.timeOrigin + loop.now();
/** How many bytes are left. */
const room = () => CAPACITY - used;
/** @type {Set<(kind: 'change' | 'rename', path: string) => void>} */
const watchers = new Set();
/** @type {Map<string, Partial<Status>>} The times and modes that the program has changed. */
const attributes = new Map();

/** @type {(path: string, changes?: Partial<Status>) => void} */
function touch(path, changes = { modified: now() }) {
  attributes.set(path, { ...attributes.get(path), ...changes });
  for (const hear of watchers) hear('change', path);
}

/** @param {string} path It has come into its folder, or left it. */
function noteEntry(path) {
  attributes
    .set(path, { modified: now() })
    .set(dirname(path), { ...attributes.get(dirname(path)), modified: now() });
  for (const hear of watchers) hear('rename', path);
}

class File {
  type = /** @type {const} */ ('file');
  size = 0;
  /** How many paths lead to it. */
  names = 1;
  #room = new Uint8Array();

  get bytes() {
    return this.#room.subarray(0, this.size);
  }
  /** @param {number} size */
  resize(size) {
    if (used + size - this.size > CAPACITY) throw 'ENOSPC';
    used += size - this.size;
    if (size > this.#room.length) {
      const { bytes } = this;
      this.#room = new Uint8Array(Math.max(size, 2 * this.size));
      this.#room.set(bytes);
    }
    this.#room.fill(0, size, this.size);
    this.size = size;
  }
  /** @type {(bytes: Uint8Array, position: number) => void} */
  write(bytes, position) {
    this.resize(Math.max(this.size, position + bytes.length));
    this.#room.set(bytes, position);
  }
}

/**
 * A directory here hides all that the disk has under it.
 * @typedef {File | { type: 'directory' | 'removed' } | { type: 'symlink', target: string }} Node
 */

/** @type {Map<string, Node>} */
const nodes = new Map();

/** @type {(path: string) => Node | undefined} Undefined if the disk decides. */
function find(path) {
  const own = nodes.get(path);
  if (own || !nodes.size || dirname(path) === path) return own;
  const parent = find(dirname(path));
  if (parent?.type === 'file') throw 'ENOTDIR';
  return parent && { type: 'removed' };
}

/** @type {(path: string, followsLast: boolean, depth?: number) => string} Without the links that the program has made. */
function withoutLinks(path, followsLast, depth = 0) {
  if (!hasLinks || dirname(path) === path) return path;
  if (depth > MOST_LINKS) throw 'ELOOP';
  const folder = withoutLinks(dirname(path), true, depth);
  const own = join(folder, basename(path));
  const node = followsLast ? nodes.get(own) : undefined;
  return node?.type === 'symlink' ? withoutLinks(resolve(folder, node.target), true, depth + 1) : own;
}

/** @type {(path: string, followLinks: boolean) => Status} */
function stat(path, followLinks) {
  const node = find(path);
  if (node?.type === 'removed') throw 'ENOENT';
  if (!node && path !== tmpdir()) return { ...native.stat(path, followLinks), ...attributes.get(path) };
  const size = node instanceof File ? node.size : 0;
  return { kind: node?.type ?? 'directory', size, modified: loop.timeOrigin, ...attributes.get(path) };
}

/** @param {string} path Undefined if there is nothing yet, and something may be made there. */
function typeOf(path) {
  try {
    return stat(path, true).kind;
  } catch (code) {
    if (code === 'ENOENT' || (code === 'EACCES' && dirname(path) === tmpdir())) return undefined;
    throw code;
  }
}

/** @type {(path: string) => Uint8Array} */
function read(path) {
  const node = find(path);
  if (!node) return new Uint8Array(native.readFile(path));
  if (node instanceof File) return node.bytes;
  throw node.type === 'removed' ? 'ENOENT' : 'EISDIR';
}

/** @type {(path: string) => [string, Status['kind']][]} Sorted by name. */
function list(path) {
  if (stat(path, true).kind !== 'directory') throw 'ENOTDIR';
  const entries = new Map(find(path) || path === tmpdir() ? [] : native.readDirectory(path));
  for (const [other, { type }] of nodes) {
    if (dirname(other) !== path) continue;
    if (type === 'removed') entries.delete(basename(other));
    else entries.set(basename(other), type);
  }
  return [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** @param {string} path */
function realPath(path) {
  stat(path, true);
  return find(path) || path === tmpdir() ? path : native.realPath(path);
}

/** @type {<T extends Node>(path: string, node: T) => T} */
function put(path, node) {
  if (stat(dirname(path), true).kind !== 'directory') throw 'ENOTDIR';
  const isNew = !typeOf(path);
  nodes.set(path, node);
  if (isNew) noteEntry(path);
  return node;
}

/** @param {string} path Made, or copied from the disk, the first time. */
function fileToChange(path) {
  const [node, type] = [find(path), typeOf(path)];
  if (node instanceof File) return node;
  const file = new File();
  if (type) file.write(read(path), 0);
  return put(path, file);
}

/** @param {string} path */
function makeDirectory(path) {
  if (typeOf(path)) throw 'EEXIST';
  put(path, { type: 'directory' });
}

/** @type {(path: string, target: string) => void} */
function makeLink(path, target) {
  if (typeOf(path)) throw 'EEXIST';
  put(path, { type: 'symlink', target });
  hasLinks = true;
}

/** @type {(existing: string, path: string) => void} */
function makeHardLink(existing, path) {
  if (stat(existing, true).kind !== 'file') throw 'EPERM';
  if (typeOf(path)) throw 'EEXIST';
  put(path, fileToChange(existing)).names++;
}

/** @param {string} path DEVIATION: a link on the disk gives the absolute path that it leads to in the end. */
function readLink(path) {
  if (stat(path, false).kind !== 'symlink') throw 'EINVAL';
  const node = find(path);
  return node?.type === 'symlink' ? node.target : realPath(path);
}

/** @param {string} path With all that is under it. */
function remove(path) {
  for (const [other, node] of nodes) {
    if (other !== path && !other.startsWith(`${path}/`)) continue;
    if (node instanceof File && --node.names === 0) used -= node.size;
    nodes.delete(other);
  }
  nodes.set(path, { type: 'removed' });
  noteEntry(path);
}

/** @type {(from: string, to: string) => void} */
function rename(from, to) {
  const [isDirectory, target] = [stat(from, true).kind === 'directory', typeOf(to)];
  if (from === to) return;
  if (to.startsWith(`${from}/`)) throw 'EINVAL';
  if (target && isDirectory !== (target === 'directory')) throw isDirectory ? 'ENOTDIR' : 'EISDIR';
  if (target === 'directory' && list(to).length) throw 'ENOTEMPTY';
  const children = isDirectory ? list(from) : [];
  const node = isDirectory
    ? { type: /** @type {const} */ ('directory') }
    : (find(from) ?? fileToChange(from));
  const { modified, mode } = stat(from, true);
  noteEntry(from);
  if (target) remove(to);
  put(to, node);
  attributes.set(to, { modified, mode });
  for (const [name] of children) rename(join(from, name), join(to, name));
  nodes.set(from, { type: 'removed' });
}

module.exports = {
  CAPACITY,
  fileToChange,
  list,
  makeDirectory,
  makeHardLink,
  makeLink,
  read,
  readLink,
  realPath,
  remove,
  rename,
  room,
  stat,
  touch,
  typeOf,
  watchers,
  withoutLinks,
};
