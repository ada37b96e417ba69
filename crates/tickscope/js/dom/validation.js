// https://html.spec.whatwg.org/#the-constraint-validation-api

/** @import { TreeNode } from './types.js' */
const { INTERNAL, checkInternal, defineInterface } = require('../web/idl.js');
const { FAULTS, faultOf, hasFault, isInvalid, willValidate } = require('./constraints.js');
const { fireAt } = require('./fire.js');
const { nodeOf } = require('./node.js');

/** @type {(controls: TreeNode[], report: boolean) => boolean} Fires `invalid`; a report also moves the focus there. */
function validate(controls, report) {
  const invalid = controls.filter(isInvalid);
  const unhandled = invalid.filter((control) => fireAt(control, 'invalid', { cancelable: true }));
  if (report && unhandled.length) {
    const { isFocusable, moveFocus } = require('./focus.js');
    const first = unhandled.find(isFocusable);
    if (first) moveFocus(first);
  }
  return !invalid.length;
}

class ValidityState {
  #control;

  /**
   * @param {unknown} key
   * @param {TreeNode} control
   */
  constructor(key, control) {
    checkInternal(key);
    this.#control = control;
  }

  get valid() {
    return !faultOf(this.#control);
  }

  static {
    for (const name of Object.keys(FAULTS)) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        /** @this {ValidityState} */
        get() {
          return hasFault(this.#control, name);
        },
      });
    }
  }
}
defineInterface(ValidityState);

/** @type {(control: TreeNode) => ValidityState} */
const validityOf = (control) => ((control.parts ??= {}).validity ??= new ValidityState(INTERNAL, control));

class Validation {
  get validity() {
    return validityOf(nodeOf(this));
  }
  get validationMessage() {
    const control = nodeOf(this);
    return isInvalid(control) ? control.customError || faultOf(control)?.[1] : '';
  }
  get willValidate() {
    return willValidate(nodeOf(this));
  }
  checkValidity() {
    return validate([nodeOf(this)], false);
  }
  reportValidity() {
    return validate([nodeOf(this)], true);
  }
  /** @param {unknown} message */
  setCustomValidity(message) {
    nodeOf(this).customError = `${message}`;
  }
}

module.exports = { Validation, ValidityState, validate, validityOf };
