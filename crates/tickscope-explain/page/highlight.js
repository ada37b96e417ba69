// Colours JavaScript, TypeScript and HTML. A wrong guess costs a colour, never a character.

/** @typedef {[kind: string, text: string]} Token */

/** @param {Record<string, RegExp>} kinds */
function grammar(kinds) {
  const groups = Object.entries(kinds).map(([kind, pattern]) => `(?<${kind}>${pattern.source})`);
  return new RegExp(groups.join('|'), 'g');
}

const KEYWORDS = `async await break case catch class const continue default delete do else enum export extends
  finally for from function if import in instanceof interface let new of return static switch this throw try
  typeof var void while yield`.split(/\s+/);

const SCRIPT = grammar({
  comment: /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
  string: /'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`(?:\\[^]|[^`\\])*`/,
  pattern: /(?<=[(,=:!&|?] ?)\/(?:\\.|[^/\\\n])+\/[a-z]*/,
  keyword: new RegExp(`(?<![.\\w$])(?:${KEYWORDS.join('|')})(?![\\w$])`),
  literal: /\b(?:\d[\w.]*|true|false|null|undefined)\b/,
  call: /(?<![\w$])[\w$]+(?=\()/,
});

const MARKUP = grammar({
  comment: /<!--[^]*?(?:-->|$)/,
  keyword: /<[/!]?[\w-]+|>/,
  string: /(?<==)(?:"[^"]*"|'[^']*')/,
});

/**
 * @param {string} text
 * @param {RegExp} language
 * @returns {Generator<Token>}
 */
function* tokensOf(text, language) {
  let done = 0;
  for (const match of text.matchAll(language)) {
    const [kind = ''] = Object.entries(match.groups ?? {}).find(([, matched]) => matched) ?? [];
    yield ['', text.slice(done, match.index)];
    yield [kind, match[0]];
    done = match.index + match[0].length;
  }
  yield ['', text.slice(done)];
}

/**
 * The tokens of each line of a file.
 * @param {{ name: string, text: string }} file
 */
export function highlight({ name, text }) {
  const parts = /\.html?$/i.test(name)
    ? text.split(/(<script\b[^>]*>)([^]*?)(?=<\/script)/i)
    : ['', '', text];
  /** @type {Token[][]} */
  const lines = [[]];
  for (const [index, part] of parts.entries()) {
    for (const [kind, token] of tokensOf(part, index % 3 === 2 ? SCRIPT : MARKUP)) {
      for (const [row, piece] of token.split('\n').entries()) {
        if (row > 0) lines.push([]);
        if (piece) lines[lines.length - 1].push([kind, piece]);
      }
    }
  }
  return lines;
}
