// `console.table`: https://console.spec.whatwg.org/#table

const { displayWidth, kindOf } = require('native:inspect');
const { inspect } = require('./inspect.js');

/** @param {unknown} value @returns {value is Record<string, any>} */
const isObject = (value) => Object(value) === value;

/** @param {unknown} value */
function cell(value) {
  const bulky =
    typeof value === 'object' && isObject(value) && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: bulky ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

/**
 * @param {any} data
 * @param {string[]} [wanted]
 * @returns {string[][]} Each column, its heading first.
 */
function columnsOf(data, wanted) {
  const kind = kindOf(data);
  if (kind === 'Map' || kind === 'Set') {
    const values = [...data.values()].map(cell);
    const index = ['(iteration index)', ...values.map((_, i) => `${i}`)];
    const keys = kind === 'Map' ? [['Key', ...[...data.keys()].map(cell)]] : [];
    return [index, ...keys, ['Values', ...values]];
  }
  const index = Object.keys(data);
  const rows = index.map((key) => data[key]);
  // An object, so that columns named by numbers come first, as they do in Node.
  const names = Object.fromEntries(
    rows.flatMap((row) => wanted ?? (isObject(row) ? Object.keys(row) : [])).map((name) => [name, true]),
  );
  const columns = Object.keys(names).map((name) => [
    name,
    ...rows.map((row) => (isObject(row) && Object.hasOwn(row, name) ? cell(row[name]) : '')),
  ]);
  if (!wanted && !rows.every(isObject))
    columns.push(['Values', ...rows.map((row) => (isObject(row) ? '' : cell(row)))]);
  return [['(index)', ...index], ...columns];
}

/** @param {object} data @param {string[]} [wanted] */
function drawTable(data, wanted) {
  const columns = columnsOf(data, wanted).map((texts) => {
    const widths = texts.map((text) => displayWidth(text));
    const width = widths.reduce((a, b) => Math.max(a, b));
    return { width, cells: texts.map((text, row) => ` ${text}${' '.repeat(width - widths[row])} `) };
  });
  /** @param {string} corners */
  const rule = ([left, middle, right]) =>
    left + columns.map(({ width }) => '─'.repeat(width + 2)).join(middle) + right;
  const [heading, ...rows] = columns[0].cells.map(
    (_, row) => `│${columns.map(({ cells }) => cells[row]).join('│')}│`,
  );
  return [rule('┌┬┐'), heading, rule('├┼┤'), ...rows, rule('└┴┘')].join('\n');
}

module.exports = { drawTable };
