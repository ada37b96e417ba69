/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { page } = require('./lifecycle.js');
const { attributeOf, hasAttribute, isInPage, textOf } = require('./tree.js');

const CLASSIC_TYPE = /^((text|application)\/(x-)?(java|ecma)script)?$/;

/**
 * https://html.spec.whatwg.org/#prepare-the-script-element
 * @param {TreeNode} script
 * @param {() => (run: () => void) => void} [blockParser] From the parser. Returns what to call once the file is there.
 */
function prepare(script, blockParser) {
  script.fromParser = false;
  const src = attributeOf(script, 'src');
  const text = textOf(script);
  const type = attributeOf(script, 'type')?.trim().toLowerCase() ?? '';
  const module = type === 'module';
  if (script.started || !isInPage(script) || (src === null && !text)) return;
  if (!module && type !== 'importmap' && !CLASSIC_TYPE.test(type)) return;
  script.started = true;

  if (type === 'importmap') require('./import-map.js').addImportMap(text);
  else if (!module && hasAttribute(script, 'nomodule')) return;
  else if (!module && src === null) execute(script, { text });
  else require('./script-queue.js').schedule(script, src, { text, module }, blockParser);
}

/**
 * https://html.spec.whatwg.org/#execute-the-script-element
 * @type {(script: TreeNode, source: loop.ScriptSource) => boolean}
 */
function execute(script, source) {
  const outer = page.currentScript;
  page.currentScript = source.module ? null : script;
  const ran = loop.runScript(source);
  page.currentScript = outer;
  return ran;
}

module.exports = { prepare, execute };
