// What a rewritten module calls in place of `export`, `import()` and `import.meta`.

const loop = require('native:loop');
const { hasWindow } = require('../hosts/profile.js');
const { asNamespace, defineExport } = require('./namespaces.js');
const { importVerb, isInPackage, resolve } = require('./resolve.js');

/** `import.meta.env`, which is `process.env` but for Vite's three flags. */
function metaEnvironment() {
  /** @type {ProxyHandler<any>} */
  const flags = {
    get: (env, key) => (key === 'DEV' || key === 'PROD' || key === 'SSR' ? !!env[key] : env[key]),
  };
  return new Proxy(require('../node/process.js').process.env, flags);
}

class Linker {
  #loaded;
  #folder;
  #importNow;
  /** @type {object | undefined} */
  #meta;

  /**
   * @param {{ filename: string, exports: any }} loaded @param {string} folder
   * @param {(specifier: string) => Promise<unknown>} importNow
   */
  constructor(loaded, folder, importNow) {
    this.#importNow = importNow;
    this.#loaded = loaded;
    this.#folder = folder;
  }

  /** @param {[name: string, get: () => unknown][]} bindings */
  export(bindings) {
    for (const [name, get] of bindings) defineExport(this.#loaded.exports, name, get);
  }

  /** @param {any} source */
  exportAll(source) {
    const { exports } = this.#loaded;
    for (const name of Object.keys(source))
      if (name !== 'default' && !Object.hasOwn(exports, name))
        defineExport(exports, name, () => source[name]);
  }

  /** Node, which loads Vitest's packages, doesn't look for `__esModule`. @param {unknown} exports */
  namespace(exports) {
    return asNamespace(exports, importVerb() === 'require' || !isInPackage(this.#loaded.filename));
  }

  /** @param {unknown} specifier */
  async import(specifier) {
    // Jest compiles this to a promise of a `require`. Elsewhere a file is read first.
    if (importVerb() === 'require') await undefined;
    else {
      const source = hasWindow ? 'network' : 'io';
      await new Promise((done) => loop.queueTask({ source, label: 'import()', lane: 0 }, () => done(null)));
    }
    return this.#importNow(`${specifier}`);
  }

  get meta() {
    const { filename } = this.#loaded;
    const urlOf = (/** @type {string} */ path) => require('../node/url.js').pathToFileURL(path).href;
    return (this.#meta ??= {
      url: urlOf(filename),
      filename,
      dirname: this.#folder,
      env: metaEnvironment(),
      resolve: (/** @type {string} */ specifier) => urlOf(resolve(specifier, filename, 'import')),
      glob: () => require('./session.js').lack('`import.meta.glob`'),
    });
  }
}

module.exports = { Linker };
