// An imported style sheet goes into the head, as a bundler's development server has it.

require('./document.js');
const tree = require('./tree.js');

/** @param {string} css */
function addStyles(css) {
  const { document } = tree;
  const root = tree.childrenOf(document).find((child) => child.tag === 'html');
  const head = root && tree.childrenOf(root).find((child) => child.tag === 'head');
  if (!head) return;
  const style = tree.createElement(document, 'style');
  tree.splice(style, tree.createText(document, css), null);
  tree.splice(head, style, null);
}

/** @param {string} css For `import … with { type: 'css' }`. */
function makeSheet(css) {
  const sheet = new (require('./style-sheet.js').CSSStyleSheet)();
  sheet.replaceSync(css);
  return sheet;
}

module.exports = { addStyles, makeSheet };
