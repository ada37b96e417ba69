/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { page } = require('./lifecycle.js');
const { afterSheets, execute } = require('./script-execution.js');
const { attributeOf, hasAttribute, isInPage, textOf } = require('./tree.js');

/** https://mimesniff.spec.whatwg.org/#javascript-mime-type */
const CLASSIC_TYPE =
  /^((text|application)\/(x-)?(java|ecma)script|text\/(javascript1\.[0-5]|jscript|livescript))$/;

/** @param {TreeNode} script */
function typeOf(script) {
  const [type, language] = [attributeOf(script, 'type'), attributeOf(script, 'language')];
  if (type === '' || (type === null && !language)) return 'classic';
  const written = (type?.replace(/^[ \t\n\f\r]+|[ \t\n\f\r]+$/g, '') ?? `text/${language}`).toLowerCase();
  return CLASSIC_TYPE.test(written) ? 'classic' : ['module', 'importmap'].find((known) => known === written);
}

/**
 * https://html.spec.whatwg.org/#prepare-the-script-element
 * @param {TreeNode} script
 * @param {() => (run: () => void) => void} [blockParser] From the parser. Returns what to call once the file is there.
 */
function prepare(script, blockParser) {
  script.fromParser = false;
  const src = attributeOf(script, 'src');
  const text = textOf(script);
  const type = typeOf(script);
  if (script.started || !isInPage(script) || (src === null && !text) || !type) return;
  script.started = true;

  if (type === 'importmap') return addImportMap(text);
  if (type === 'classic' && hasAttribute(script, 'nomodule')) return;
  if (type === 'module' || src !== null) {
    if (page.isEmulated) return;
    return require('./script-queue.js').schedule(
      script,
      src,
      { text, isModule: type === 'module' },
      blockParser,
    );
  }
  const run = () => void execute(script, () => loop.runScript({ text }));
  if (!blockParser || !page.pendingSheets) return run();
  const unblock = blockParser();
  afterSheets(() => unblock(run));
}

/** @param {string} json */
function addImportMap(json) {
  try {
    loop.addImportMap(json);
  } catch (error) {
    loop.reportException(error);
  }
}

module.exports = { prepare };
