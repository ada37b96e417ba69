// Has an observer look at the page in each frame that follows a change.

const loop = require('native:loop');
const { isNode, nodeOf } = require('./node.js');
const { ELEMENT, isInPage, watchers } = require('./tree.js');

/**
 * @param {loop.FramePhase} phase
 * @param {() => boolean} isObserving
 * @param {() => void} look
 * @returns {() => void} Asks for a look though nothing has changed.
 */
function watchFrames(phase, isObserving, look) {
  let isQueued = false;
  const queueLook = () => {
    if (isQueued || !isObserving()) return;
    isQueued = true;
    loop.inNextFrame(phase, () => {
      isQueued = false;
      look();
    });
  };
  watchers.push({
    children: ({ parent }) => void (isInPage(parent) && queueLook()),
    attribute: (element) => void (isInPage(element) && queueLook()),
    viewChanged: queueLook,
  });
  return queueLook;
}

/** @param {unknown} value */
function toElement(value) {
  if (isNode(value) && nodeOf(value).type === ELEMENT) return nodeOf(value);
  throw new TypeError("The value is not of type 'Element'.");
}

module.exports = { watchFrames, toElement };
