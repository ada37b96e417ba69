// The globs of `include` and `testMatch`, which use the shell's extended forms such as `?(c|m)`.

/** @param {string} text */
const escape = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/** @type {Record<string, string>} */
const WILDCARDS = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]', '|': '|' };
/** @type {Record<string, [open: string, close: string]>} */
const GROUPS = {
  '?(': ['(?:', ')?'],
  '*(': ['(?:', ')*'],
  '+(': ['(?:', ')+'],
  '@(': ['(?:', ')'],
  '!(': ['(?!', ')[^/]*'],
  '(': ['(?:', ')'],
  '{': ['(?:', ')'],
};

/** @param {string} glob */
function toRegExp(glob) {
  /** @type {string[]} */
  const open = [];
  const source = glob.replace(/[?*+@!]?\(|\*\*\/?|\[[^\]]+]|./gs, (token) => {
    if (token in GROUPS) return (open.push(token), GROUPS[token][0]);
    const group = token === ')' || token === '}' ? open.pop() : undefined;
    if (group) return GROUPS[group][1];
    if (token === ',' && open.at(-1) === '{') return '|';
    return WILDCARDS[token] ?? (token.length > 2 ? token.replace('[!', '[^') : escape(token));
  });
  return new RegExp(`^(?:${source})$`);
}

/**
 * Of the globs that match a path, the last decides, and one that begins with `!` leaves it out.
 * @param {string[]} globs Absolute, or from `folder`. @param {string} folder
 * @returns {(path: string) => boolean}
 */
function globMatcher(globs, folder) {
  const rules = globs.map((glob) => {
    const leavesOut = /^!(?!\()/.test(glob);
    const relative = glob.slice(+leavesOut).replace(`${folder}/`, '').replace(/^\.\//, '');
    return { leavesOut, expression: toRegExp(relative) };
  });
  return (path) =>
    rules.findLast(({ expression }) => expression.test(path.slice(folder.length + 1)))?.leavesOut === false;
}

module.exports = { escape, globMatcher };
