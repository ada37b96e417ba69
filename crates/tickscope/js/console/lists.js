// Arrays that are long or have holes.

const { displayWidth } = require('native:inspect');
const { strip } = require('./colors.js');
const { counted } = require('./strings.js');

/** @typedef {import('./inspect.js').Printer} Printer */

/** @param {string | symbol} key */
const isIndex = (key) => typeof key === 'string' && `${Number(key) >>> 0}` === key && key !== '4294967295';

/**
 * How many of an array's keys are indices, which come first.
 * @param {(string | symbol)[]} keys
 */
const countIndices = (keys) => keys.findLastIndex(isIndex) + 1;

/**
 * The first `maxArrayLength` items, and a count of the rest.
 * @template T
 * @param {ArrayLike<T>} items
 * @param {(item: T) => string} print
 * @param {Printer} printer
 */
function abridge(items, print, printer) {
  const shown = Math.min(items.length, printer.options.maxArrayLength ?? Infinity);
  const entries = Array.from({ length: shown }, (_, index) => print(items[index]));
  if (shown < items.length) entries.push(`... ${counted(items.length - shown, 'more item')}`);
  return entries;
}

/**
 * @param {unknown[]} array
 * @param {(string | symbol)[]} keys
 * @param {Printer} printer
 * @returns {import('./inspect.js').Shape}
 */
function arrayShape(array, keys, printer) {
  const indices = countIndices(keys);
  function items() {
    const entries = [];
    let position = 0;
    for (
      let next = 0;
      position < array.length && entries.length < (printer.options.maxArrayLength ?? Infinity);
    ) {
      const index = next < indices ? Number(keys[next]) : array.length;
      if (index > position) {
        entries.push(printer.paint(`<${counted(index - position, 'empty item')}>`, 'undefined'));
        position = index;
      } else {
        entries.push(printer.property(array, position++));
        next++;
      }
    }
    if (position < array.length) entries.push(`... ${counted(array.length - position, 'more item')}`);
    return entries;
  }
  return { keys: keys.slice(indices), list: true, items };
}

/**
 * How many columns Node gives to entries of these widths, separators included.
 * @param {number[]} widths
 * @param {number} entryCount
 * @param {Printer} printer
 */
function columnCount(widths, entryCount, { options, indent }) {
  const widest = widths.reduce((a, b) => Math.max(a, b));
  const total = widths.reduce((a, b) => a + b);
  const room = options.breakLength - indent;
  const uneven = widest > 8 && total <= widest * 5;
  if (widest * 3 >= room || uneven) return 1;
  // The block should look square, where a character is 2.5 times as high as it is wide.
  const typical = Math.max(1, widest - 3 - Math.sqrt(widest - total / entryCount));
  const square = Math.round(Math.sqrt(2.5 * typical * widths.length) / typical);
  return Math.min(square, Math.floor(room / widest), Number(options.compact) * 4, 15);
}

/**
 * Rows of aligned entries, or `entries` itself if they are too wide for that.
 * @param {string[]} entries
 * @param {ArrayLike<unknown>} list
 * @param {Printer} printer
 */
function inColumns(entries, list, printer) {
  const cells =
    entries.length > (printer.options.maxArrayLength ?? Infinity) ? entries.slice(0, -1) : entries;
  const widths = cells.map((cell) => displayWidth(strip(cell)) + 2);
  const columns = columnCount(widths, entries.length, printer);
  if (columns <= 1) return entries;

  const columnWidths = Array.from({ length: columns }, () => 0);
  widths.forEach((width, i) => (columnWidths[i % columns] = Math.max(columnWidths[i % columns], width)));
  const numeric = entries.every((_, i) => typeof list[i] === 'number' || typeof list[i] === 'bigint');
  const rows = [];
  for (let first = 0; first < cells.length; first += columns) {
    const row = cells.slice(first, first + columns).map((cell, column, { length }) => {
      const padding = ' '.repeat(columnWidths[column] - widths[first + column]);
      if (column === length - 1) return numeric ? padding + cell : cell;
      return numeric ? `${padding}${cell}, ` : `${cell}, ${padding}`;
    });
    rows.push(row.join(''));
  }
  return rows.concat(entries.slice(cells.length));
}

module.exports = { abridge, arrayShape, countIndices, inColumns };
