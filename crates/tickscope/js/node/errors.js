// Node's errors, which programs tell apart by `code`, and the checks of arguments that throw them.

/** @this {Error & { code: string }} */
function toString() {
  return `${this.name} [${this.code}]: ${this.message}`;
}

/** @type {(Type: new (message: string) => Error, code: string, message: string) => Error & { code: string }} */
const codedError = (Type, code, message) =>
  Object.defineProperty(Object.assign(new Type(message), { code }), 'toString', {
    value: toString,
    writable: true,
    configurable: true,
  });

/** @type {(value: unknown, options?: object) => string} */
const show = (value, options) => require('../console/inspect.js').inspect(value, options);

/** @param {any} value */
function describe(value) {
  if (value === null || value === undefined) return `${value}`;
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object')
    return value.constructor?.name ? `an instance of ${value.constructor.name}` : show(value, { depth: -1 });
  const isLong = typeof value === 'string' && value.length > 28;
  return `type ${typeof value} (${show(isLong ? `${value.slice(0, 25)}...` : value)})`;
}

/** @param {string} name */
const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');

/** @type {(name: string, wanted: string, value: unknown) => Error} `wanted` is such as `of type string`. */
function wrongType(name, wanted, value) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  return codedError(
    TypeError,
    'ERR_INVALID_ARG_TYPE',
    `The ${subject} must be ${wanted}. Received ${describe(value)}`,
  );
}

/** @type {(name: string, value: unknown, reason?: string) => Error} */
const wrongValue = (name, value, reason = 'is invalid') =>
  codedError(
    TypeError,
    'ERR_INVALID_ARG_VALUE',
    `The ${roleOf(name)} '${name}' ${reason}. Received ${show(value)}`,
  );

/** @type {(name: string, range: string, value: any) => Error} */
function outOfRange(name, range, value) {
  const isHuge = (typeof value === 'bigint' || Number.isInteger(value)) && Math.abs(Number(value)) > 2 ** 32;
  const received = isHuge ? show(value).replace(/\B(?=(\d{3})+n?$)/g, '_') : show(value);
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${received}`;
  return codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/** @type {(value: unknown, type: 'string' | 'function' | 'number' | 'boolean' | 'object', name: string) => void} */
function checkType(value, type, name) {
  if (typeof value !== type || value === null || Array.isArray(value))
    throw wrongType(name, `of type ${type}`, value);
}

/** @type {(value: any, name: string, least?: number, most?: number) => number} */
function checkInteger(value, name, least = 0, most = Number.MAX_SAFE_INTEGER) {
  checkType(value, 'number', name);
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < least || value > most) throw outOfRange(name, `>= ${least} && <= ${most}`, value);
  return value;
}

/** @type {(signal: any, name?: string) => void} */
function checkSignal(signal, name = 'options.signal') {
  if (signal !== undefined && !(Object(signal) === signal && 'aborted' in signal))
    throw wrongType(name, 'an instance of AbortSignal', signal);
}

class AbortError extends Error {
  /** @param {{ reason: unknown }} [signal] */
  constructor(signal) {
    super('The operation was aborted', signal && { cause: signal.reason });
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

/** @type {(what: string) => Error} For something that Node has. */
const unsupplied = (what) => new Error(require('../hosts/lacking.js').lacking(`${what}, though Node does`));

module.exports = {
  AbortError,
  checkInteger,
  checkSignal,
  checkType,
  codedError,
  outOfRange,
  unsupplied,
  wrongType,
  wrongValue,
};
