// https://html.spec.whatwg.org/#the-constraint-validation-api

/** @import { TreeNode } from './types.js' */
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

/** @param {TreeNode} control */
function validityOf(control) {
  const validity = {
    get valid() {
      return !faultOf(control);
    },
  };
  for (const name of Object.keys(FAULTS)) {
    Object.defineProperty(validity, name, { enumerable: true, get: () => hasFault(control, name) });
  }
  return validity;
}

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

module.exports = { Validation, validate, validityOf };
