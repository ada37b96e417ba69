/** @type {Record<string, string | undefined>} */
const ESCAPES = { '\b': '\\b', '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r', '\\': '\\\\', "'": "\\'" };

/**
 * A string literal, in the first kind of quotes that needs no escaping.
 * @param {string} text
 */
function quote(text) {
  let mark = "'";
  if (text.includes("'")) {
    if (!text.includes('"')) mark = '"';
    else if (!text.includes('`') && !text.includes('${')) mark = '`';
  }
  const escaped = text.replace(/[\p{Cc}\p{Cs}\\']/gu, (char) => {
    if (char === "'" && mark !== "'") return char;
    const hex = char.charCodeAt(0).toString(16);
    return ESCAPES[char] ?? (hex.length > 2 ? `\\u${hex}` : `\\x${hex.toUpperCase().padStart(2, '0')}`);
  });
  return mark + escaped + mark;
}

/**
 * A long string breaks after each of its newlines.
 * @param {string} whole
 * @param {import('./inspect.js').Printer} printer
 */
function printString(whole, { options, indent, paint }) {
  const text = whole.slice(0, options.maxStringLength ?? Infinity);
  const cut = whole.length - text.length;
  const long = options.compact !== true && text.length > Math.max(16, options.breakLength - indent - 4);
  const pieces = (long && text.match(/[^\n]*\n|[^\n]+/g)) || [text];
  const literal = pieces.map((piece) => paint(quote(piece), 'string')).join(` +\n${' '.repeat(indent + 2)}`);
  return cut > 0 ? `${literal}... ${counted(cut, 'more character')}` : literal;
}

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

module.exports = { quote, printString, counted };
