// https://html.spec.whatwg.org/#element-internals
// DEVIATION: `states` is a plain `Set`. UNSUPPORTED: the ARIA properties are only stored.

/** @import { Internals, TreeNode } from './types.js' */
const { INTERNAL, checkInternal, defineInterface, domException } = require('../web/idl.js');
const { FAULTS, willValidate } = require('./constraints.js');
const { formOf, labelsOf } = require('./controls.js');
const { lookUp } = require('./custom-lifecycle.js');
const { ARIA_TEXTS } = require('./member-names.js');
const { nodeOf, wrap } = require('./node.js');
const { validate, validityOf } = require('./validation.js');

class ElementInternals {
  #element;
  /** @type {Internals} */
  #told = { states: new Set(), value: null, faults: [], message: '' };

  /**
   * @param {unknown} key
   * @param {TreeNode} element
   */
  constructor(key, element) {
    checkInternal(key);
    this.#element = element;
    element.internals = this.#told;
  }

  /** @type {Record<string, string | null>} */
  #aria = Object.create(null);

  static {
    for (const name of ['role', ...ARIA_TEXTS.split(/\s+/)]) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        /** @this {ElementInternals} */
        get() {
          return this.#aria[name] ?? null;
        },
        /** @this {ElementInternals} */
        set(value) {
          this.#aria[name] = value === null || value === undefined ? null : `${value}`;
        },
      });
    }
  }

  get #control() {
    const { document, tag } = this.#element;
    if (lookUp(document, tag)?.formAssociated) return this.#element;
    throw domException('NotSupportedError', 'The target element is not a form-associated custom element.');
  }

  get shadowRoot() {
    return wrap(this.#element.shadow);
  }
  get states() {
    return this.#told.states;
  }
  get form() {
    return wrap(formOf(this.#control));
  }
  get labels() {
    return require('./collections.js').staticNodeList(labelsOf(this.#control));
  }
  get willValidate() {
    return willValidate(this.#control);
  }
  get validity() {
    return validityOf(this.#control);
  }
  get validationMessage() {
    return this.#control.internals?.message;
  }
  checkValidity() {
    return validate([this.#control], false);
  }
  reportValidity() {
    return validate([this.#control], true);
  }

  /** @param {unknown} value */
  setFormValue(value) {
    if (this.#control) this.#told.value = value ?? null;
  }

  /** @type {(flags?: Record<string, unknown>, message?: unknown) => void} */
  setValidity(flags = {}, message = '') {
    const faults = this.#control && Object.keys(FAULTS).filter((name) => flags[name]);
    if (faults.length && !message)
      throw new TypeError(
        'The second argument should not be empty if one or more flags in the first argument are true.',
      );
    this.#told.faults = faults;
    this.#told.message = faults.length ? `${message}` : '';
  }
}
defineInterface(ElementInternals);

class InternalsHost {
  attachInternals() {
    const element = nodeOf(this);
    const definition = element.is ? undefined : lookUp(element.document, element.tag);
    const refusal =
      (!definition && 'Unable to attach ElementInternals to non-custom elements.') ||
      (definition?.disabledFeatures.includes('internals') &&
        'ElementInternals is disabled by disabledFeatures.') ||
      (element.internals && 'ElementInternals for the specified element was already attached.') ||
      (element.definition === undefined && 'The element has not been upgraded.');
    if (refusal) throw domException('NotSupportedError', refusal);
    return new ElementInternals(INTERNAL, element);
  }
}

module.exports = { ElementInternals, InternalsHost };
