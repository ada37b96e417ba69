// The bit of code that tells one queued callback from another.

/** @import { Run, Site } from './run.js' */

const EXCERPT_LENGTH = 120;
/** From a call's name to the body of the function that it is given. */
const UP_TO_BODY =
  /^[\w$.]*\((?:['"][\w:-]+['"], *)?(?:async *)?(?:function[^{]*\{|(?:\([^)]*\)|[\w$]+) *=> *\{?) */;

/**
 * A comment may state the output, which a quiz must not show.
 * @param {string} code
 */
const uncommented = (code) => code.replace(/('[^']*'|"[^"]*"|`[^`]*`)|\/\/.*|\/\*.*?(?:\*\/|$)/g, '$1');

/**
 * Text up to the comma, semicolon or closing bracket that ends its first expression.
 * @param {string} code
 */
function firstExpression(code) {
  let depth = 0;
  for (const { 0: token, index } of code.matchAll(/'[^']*'|"[^"]*"|`[^`]*`|[[\](){},;]/g)) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    if (depth < 0 || (depth === 0 && ',;'.includes(token))) return code.slice(0, index);
  }
  return code;
}

/**
 * @param {Run} run
 * @param {Site | null} site
 * @param {boolean} ofCallback Prefer the start of the callback's body to the call that it was given to.
 */
export function excerpt(run, site, ofCallback) {
  if (!site || site.file === null) return '';
  const { lines } = run.files[site.file];
  const line = lines[site.line - 1] ?? '';
  let start = Array.from(line.slice(0, 2 * site.column))
    .slice(0, site.column - 1)
    .join('').length;
  while (start > 0 && /[\w$]/.test(line[start - 1])) start--;
  const code = uncommented(line.slice(start, start + EXCERPT_LENGTH));
  if (!ofCallback || !UP_TO_BODY.test(code)) return firstExpression(code);
  return firstExpression(code.replace(UP_TO_BODY, '') || uncommented(lines[site.line] ?? '').trim());
}
