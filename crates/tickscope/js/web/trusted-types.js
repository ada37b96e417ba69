// https://w3c.github.io/trusted-types/dist/spec/
// No page here has a policy that requires them, so they are only strings in a wrapper.

const { INTERNAL, checkInternal, defineInterface, singleton } = require('./idl.js');

/** @param {string} name */
function trustedClass(name) {
  class Trusted {
    #text;
    /**
     * @param {unknown} key
     * @param {string} text
     */
    constructor(key, text) {
      checkInternal(key);
      this.#text = text;
    }
    toString() {
      return this.#text;
    }
    toJSON() {
      return this.#text;
    }
  }
  defineInterface(Object.defineProperty(Trusted, 'name', { value: name }));
  return Trusted;
}
const [TrustedHTML, TrustedScript, TrustedScriptURL] = ['HTML', 'Script', 'ScriptURL'].map((it) =>
  trustedClass(`Trusted${it}`),
);

class TrustedTypePolicy {
  #name;
  #options;
  /**
   * @param {unknown} key
   * @param {string} name
   * @param {Record<string, Function | undefined>} options
   */
  constructor(key, name, options) {
    checkInternal(key);
    this.#name = name;
    this.#options = options;
  }

  get name() {
    return this.#name;
  }
  /** @type {(method: string, input: unknown, args: unknown[]) => string} */
  #convert(method, input, args) {
    const convert = this.#options[method];
    if (!convert) throw new TypeError(`Policy ${this.#name}'s options did not specify a '${method}' member.`);
    return `${convert(`${input}`, ...args) ?? ''}`;
  }
  /** @type {(input: unknown, ...args: unknown[]) => object} */
  createHTML(input, ...args) {
    return new TrustedHTML(INTERNAL, this.#convert('createHTML', input, args));
  }
  /** @type {(input: unknown, ...args: unknown[]) => unknown} DEVIATION: a string, since `eval` runs nothing else. */
  createScript(input, ...args) {
    return this.#convert('createScript', input, args);
  }
  /** @type {(input: unknown, ...args: unknown[]) => object} */
  createScriptURL(input, ...args) {
    return new TrustedScriptURL(INTERNAL, this.#convert('createScriptURL', input, args));
  }
}
defineInterface(TrustedTypePolicy);

/** @type {TrustedTypePolicy | null} */
let defaultPolicy = null;

const [TrustedTypePolicyFactory, trustedTypes] = singleton('TrustedTypePolicyFactory', {
  emptyHTML: new TrustedHTML(INTERNAL, ''),
  emptyScript: new TrustedScript(INTERNAL, ''),
  get defaultPolicy() {
    return defaultPolicy;
  },
  /** @type {(name: unknown, options?: any) => TrustedTypePolicy} */
  createPolicy(name, options) {
    const policy = new TrustedTypePolicy(INTERNAL, `${name}`, { ...options });
    if (name === 'default') defaultPolicy = policy;
    return policy;
  },
  isHTML: (/** @type {unknown} */ value) => value instanceof TrustedHTML,
  isScript: (/** @type {unknown} */ value) => value instanceof TrustedScript,
  isScriptURL: (/** @type {unknown} */ value) => value instanceof TrustedScriptURL,
  /** @type {(tag: unknown, attribute: unknown) => string | null} */
  getAttributeType(tag, attribute) {
    const place = `${tag} ${attribute}`.toLowerCase();
    if (place === 'iframe srcdoc') return 'TrustedHTML';
    if (/^(script src|embed src|object (data|codebase))$/.test(place)) return 'TrustedScriptURL';
    return place.includes(' on') ? 'TrustedScript' : null;
  },
});

/** @global trustedTypes */
module.exports = {
  TrustedHTML,
  TrustedScript,
  TrustedScriptURL,
  TrustedTypePolicy,
  TrustedTypePolicyFactory,
  trustedTypes,
};
