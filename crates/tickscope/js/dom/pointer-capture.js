// https://w3c.github.io/pointerevents/#pointer-capture
// UNSUPPORTED: `gotpointercapture` and `lostpointercapture`. The pointer doesn't move while its button is down.

const { domException } = require('../web/idl.js');
const { pointer } = require('./controls.js');
const { nodeOf } = require('./node.js');

const MOUSE = 1;

/** @param {number} id */
function checkPointer(id) {
  if (+id !== MOUSE) throw domException('NotFoundError', 'No active pointer with the given id is found.');
}

class PointerCapture {
  /** @param {number} id */
  setPointerCapture(id) {
    checkPointer(id);
    if (pointer.down) pointer.captor = nodeOf(this);
  }
  /** @param {number} id */
  releasePointerCapture(id) {
    checkPointer(id);
    if (pointer.captor === nodeOf(this)) pointer.captor = null;
  }
  /** @param {number} id */
  hasPointerCapture(id) {
    return +id === MOUSE && pointer.captor === nodeOf(this);
  }
}

module.exports = { PointerCapture };
