// The program's code that a change sets off. It runs once the tree is whole again, as the DOM's method returns.

/** @import { TreeNode } from './types.js' */

/** @type {(() => void)[]} What inserting a node does at once, as when a script runs. */
const reactions = [];
/**
 * The top of https://html.spec.whatwg.org/#custom-element-reactions-stack. `react` takes it away before it calls the
 * program, so the rest of that stack is the call stack.
 * @type {TreeNode[]}
 */
let elementQueue = [];

/** @type {(element: TreeNode, steps: () => void) => void} https://html.spec.whatwg.org/#enqueue-a-custom-element-callback-reaction */
function enqueueReaction(element, steps) {
  (element.reactionQueue ??= []).push(steps);
  elementQueue.push(element);
}

/** https://html.spec.whatwg.org/#invoke-custom-element-reactions */
function react() {
  if (!reactions.length && !elementQueue.length) return;
  const elements = elementQueue;
  elementQueue = [];
  for (const steps of reactions.splice(0)) steps();
  for (const element of elements) for (let steps; (steps = element.reactionQueue?.shift());) steps();
}

module.exports = { reactions, enqueueReaction, react };
