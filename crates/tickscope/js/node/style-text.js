// https://nodejs.org/docs/latest-v20.x/api/util.html#utilstyletextformat-text-options

const { checkType, wrongValue } = require('./errors.js');

const HUES = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'];

/** @type {Record<string, [start: number, end: number]>} Select Graphic Rendition, of ECMA-48. */
const CODES = {
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
  framed: [51, 54],
  overlined: [53, 55],
};
for (const [index, hue] of HUES.entries()) {
  const background = `bg${hue[0].toUpperCase()}${hue.slice(1)}`;
  CODES[hue] = [30 + index, 39];
  CODES[background] = [40 + index, 49];
  CODES[`${hue}Bright`] = [90 + index, 39];
  CODES[`${background}Bright`] = [100 + index, 49];
}
CODES.gray = CODES.grey = CODES.blackBright;
CODES.bgGray = CODES.bgGrey = CODES.bgBlackBright;

/** @type {(format: string | string[], text: string, options?: { validateStream?: boolean, stream?: any }) => string} */
function styleText(format, text, { validateStream = true, stream } = {}) {
  checkType(text, 'string', 'text');
  const codes = [format]
    .flat()
    .filter((name) => name !== 'none')
    .map((name) => {
      if (!Object.hasOwn(CODES, name)) throw wrongValue('format', name, 'must be the name of a style');
      return CODES[name];
    });
  const { FORCE_COLOR: force } = require('./process.js').complete().env;
  const hasColour = force === undefined ? stream?.isTTY : !/^(0|false)$/.test(force);
  if (validateStream && !hasColour) return text;
  return codes.reduceRight((inner, [start, end]) => `\x1b[${start}m${inner}\x1b[${end}m`, text);
}

module.exports = { styleText };
