// The modules that aren't scripts: Node's own, JSON, and what a bundler would deal with.

const native = require('native:test');
const { lack } = require('./session.js');

const STYLES = /^(css|less|sass|scss|styl|pcss)$/;
const ASSETS = /^(png|jpe?g|gif|svg|ico|webp|avif|mp[34]|webm|ogg|wav|woff2?|ttf|otf|eot|pdf|txt)$/;
const COMPILED_BY_PLUGINS = /^(vue|svelte|astro|mdx?|graphql|gql|ya?ml|wasm|node)$/;

/**
 * Stands for what tickscope lacks. Packages import much that a test never reaches, so only a call fails.
 * @param {string} name
 * @returns {any}
 */
function absent(name) {
  const refuse = () => lack(`\`${name}\``);
  /** @type {Map<string, unknown>} */
  const members = new Map();
  return new Proxy(function () {}, {
    apply: refuse,
    construct: refuse,
    get(target, key) {
      if (key === Symbol.toPrimitive) return refuse;
      if (typeof key === 'symbol' || key in target || key === 'then' || key === '__esModule')
        return Reflect.get(target, key);
      if (!members.has(key)) members.set(key, absent(`${name}.${key}`));
      return members.get(key);
    },
  });
}

/** @param {string} id @returns {unknown} The exports, or undefined for a script. */
function loadUnlessScript(id) {
  if (id.startsWith('node:')) return require('../node/built-ins.js').findBuiltIn(id) ?? absent(id);
  const [path, query] = id.split('?');
  const extension = path.slice(path.lastIndexOf('.') + 1).toLowerCase();
  if (query === 'raw') return { __esModule: true, default: native.readText(path) };
  if (query === 'url' || ASSETS.test(extension)) return { __esModule: true, default: path };
  if (extension === 'json') return JSON.parse(native.readText(path) ?? '');
  if (STYLES.test(extension)) {
    const classNames = new Proxy({}, { get: (_, key) => (typeof key === 'string' ? key : undefined) });
    return { __esModule: true, default: path.includes('.module.') ? classNames : '' };
  }
  if (query !== undefined) return lack(`imports with \`?${query}\``);
  return COMPILED_BY_PLUGINS.test(extension) ? lack(`a compiler for .${extension} files`) : undefined;
}

module.exports = { absent, loadUnlessScript };
