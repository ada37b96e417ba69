// Colours appear only when a program asks for them with `colors: true`.

/** @type {Record<string, [number, number] | undefined>} The terminal codes that start and end each style. */
const STYLES = {
  special: [36, 39],
  number: [33, 39],
  bigint: [33, 39],
  boolean: [33, 39],
  undefined: [90, 39],
  null: [1, 22],
  string: [32, 39],
  symbol: [32, 39],
  date: [35, 39],
  regexp: [31, 39],
};

/** @param {string} text @param {string} style */
function paint(text, style) {
  const codes = STYLES[style];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}

/** @param {string} text */
// oxlint-disable-next-line no-control-regex
const strip = (text) => (text.includes('\x1b') ? text.replace(/\x1b\[[\d;?]*[a-zA-Z]/g, '') : text);

module.exports = { paint, strip };
