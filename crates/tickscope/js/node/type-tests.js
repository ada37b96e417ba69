// `util.isString` and its kin, which old packages use.

const types = /** @type {Record<string, (value: unknown) => boolean>} */ (
  /** @type {unknown} */ (require('./types.js'))
);

/** @type {Record<string, (value: unknown) => boolean>} */
const tests = {
  isBoolean: (value) => typeof value === 'boolean',
  isBuffer: (value) => require('./buffer.js').Buffer.isBuffer(value),
  isDate: types.isDate,
  isError: (value) => value instanceof Error || types.isNativeError(value),
  isFunction: (value) => typeof value === 'function',
  isNull: (value) => value === null,
  isNullOrUndefined: (value) => value === null || value === undefined,
  isNumber: (value) => typeof value === 'number',
  isObject: (value) => typeof value === 'object' && value !== null,
  isPrimitive: (value) => Object(value) !== value,
  isRegExp: types.isRegExp,
  isString: (value) => typeof value === 'string',
  isSymbol: (value) => typeof value === 'symbol',
  isUndefined: (value) => value === undefined,
};

module.exports = tests;
