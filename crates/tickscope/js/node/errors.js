// Node's errors, which programs tell apart by `code`.

/**
 * @param {ErrorConstructor} Type
 * @param {string} code
 * @param {string} message
 */
const codedError = (Type, code, message) => Object.assign(new Type(message), { code });

/** @param {any} value */
function describe(value) {
  if (value === null || value === undefined) return `${value}`;
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object' && value.constructor?.name) return `an instance of ${value.constructor.name}`;
  const text = require('../console/inspect.js').inspect(value, { depth: -1 });
  return typeof value === 'object' ? text : `type ${typeof value} (${text})`;
}

/**
 * @param {string} name
 * @param {string} wanted Such as `of type string`.
 * @param {unknown} value
 */
const wrongType = (name, wanted, value) =>
  codedError(
    TypeError,
    'ERR_INVALID_ARG_TYPE',
    `The "${name}" argument must be ${wanted}. Received ${describe(value)}`,
  );

/**
 * @param {unknown} value
 * @param {'string' | 'function' | 'number'} type
 * @param {string} name
 */
function checkType(value, type, name) {
  if (typeof value !== type) throw wrongType(name, `of type ${type}`, value);
}

/**
 * Functions of Node's that say, when called, that they are missing here.
 * @type {(module: string, names: string) => Record<string, () => never>}
 */
const unsupplied = (module, names) =>
  Object.fromEntries(
    names.split(' ').map((name) => [
      name,
      function () {
        throw new Error(require('../hosts/lacking.js').lacking(`\`${module}.${name}\`, though Node does`));
      },
    ]),
  );

class AbortError extends Error {
  /** @param {{ reason: unknown }} [signal] */
  constructor(signal) {
    super('The operation was aborted', signal && { cause: signal.reason });
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

module.exports = { AbortError, checkType, codedError, unsupplied, wrongType };
