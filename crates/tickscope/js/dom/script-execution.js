/** @import { TreeNode } from './types.js' */
const { page } = require('./lifecycle.js');

/**
 * https://html.spec.whatwg.org/#execute-the-script-element
 * @param {TreeNode | null} currentScript Null for a module.
 * @param {() => boolean} run
 */
function execute(currentScript, run) {
  const outer = page.currentScript;
  page.currentScript = currentScript;
  const ran = run();
  page.currentScript = outer;
  return ran;
}

/** @param {() => void} steps They run now, unless a style sheet that the parser found is still on its way. */
function afterSheets(steps) {
  if (page.pendingSheets) page.afterSheets.push(steps);
  else steps();
}

module.exports = { afterSheets, execute };
