// https://nodejs.org/docs/latest-v20.x/api/modules.html#the-module-object
// Every CommonJS program parses this file, so finding and loading other files is left to `require.js`.

/** @type {Record<string, Module | undefined>} */
const cache = Object.create(null);
const loader = () => require('./require.js');
/** @type {Module | undefined} */
let main;

class Module {
  /** @param {string} filename @param {Module} [parent] */
  constructor(filename, parent) {
    this.id = filename;
    this.path = filename.slice(0, filename.lastIndexOf('/')) || '/';
    /** @type {any} */
    this.exports = {};
    this.filename = filename;
    this.loaded = false;
    /** @type {Module[]} */
    this.children = [];
    Object.defineProperty(this, 'parent', { value: parent });
  }

  /** @param {string} specifier */
  require(specifier) {
    return loader().load(loader().resolve(specifier, this), this);
  }
}

/** @param {Module} owner */
function requireFor(owner) {
  /** @param {string} specifier */
  const bound = (specifier) => owner.require(specifier);
  /** @param {string} specifier @param {{ paths?: string[] }} [options] */
  const resolve = (specifier, options) => loader().locate(specifier, owner, options?.paths);
  return Object.assign(bound, { resolve, main, cache });
}

/** @param {Module} owner @param {Function} body */
function run(owner, body) {
  body.call(owner.exports, owner.exports, requireFor(owner), owner, owner.filename, owner.path);
  owner.loaded = true;
}

/** @param {string} filename @param {Function} body */
function runMain(filename, body) {
  main = cache[filename] = new Module(filename);
  main.id = '.';
  run(main, body);
}

module.exports = { Module, cache, requireFor, run, runMain };
