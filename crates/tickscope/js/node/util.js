// https://nodejs.org/docs/latest-v20.x/api/util.html

const { nextTick } = require('./async-context.js');
const { checkType, codedError } = require('./errors.js');
const { defineLazily } = require('./lazy.js');

const CUSTOM = Symbol.for('nodejs.util.promisify.custom');

/** @param {any} original */
function promisify(original) {
  checkType(original, 'function', 'original');
  if (original[CUSTOM]) return original[CUSTOM];
  /** @this {unknown} @param {unknown[]} args */
  function promising(...args) {
    return new Promise((resolve, reject) => {
      /** @param {unknown} error @param {unknown} value */
      const settle = (error, value) => (error ? reject(error) : resolve(value));
      Reflect.apply(original, this, [...args, settle]);
    });
  }
  Object.defineProperty(promising, CUSTOM, { value: promising, configurable: true });
  return Object.defineProperties(promising, Object.getOwnPropertyDescriptors(original));
}
promisify.custom = CUSTOM;

/** @param {Function} original */
function callbackify(original) {
  checkType(original, 'function', 'original');
  /** @this {unknown} @param {any[]} args */
  return function (...args) {
    checkType(args.at(-1), 'function', 'last argument');
    const callback = args.pop().bind(this);
    /** @param {unknown} reason */
    const falsy = (reason) =>
      Object.assign(codedError(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value'), {
        reason,
      });
    Reflect.apply(original, this, args).then(
      (/** @type {unknown} */ value) => nextTick(callback, null, value),
      (/** @type {unknown} */ reason) => nextTick(callback, reason || falsy(reason)),
    );
  };
}

/** @param {Function} child @param {Function} parent */
function inherits(child, parent) {
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/** @param {Function} original @param {string} message @param {string} [code] */
function deprecate(original, message, code) {
  let warned = false;
  /** @this {unknown} @param {unknown[]} args */
  function deprecated(...args) {
    if (!warned) require('./warnings.js').emitWarning(message, 'DeprecationWarning', code);
    warned = true;
    return new.target ? Reflect.construct(original, args, new.target) : Reflect.apply(original, this, args);
  }
  deprecated.prototype = original.prototype;
  return Object.setPrototypeOf(deprecated, original);
}

/** Also takes the older arguments: `showHidden, depth, colors`. */
function makeInspect() {
  const { inspect } = require('../console/inspect.js');
  /** @param {unknown} value @param {any} [options] @param {number | null} [depth] */
  const either = (value, options, depth = inspect.defaultOptions.depth, colors = false) =>
    inspect(
      value,
      typeof options === 'object' && options ? options : { showHidden: Boolean(options), depth, colors },
    );
  return Object.assign(either, inspect);
}

/** `NODE_DEBUG` is never set, so this logs nothing. */
const debuglog = () => Object.assign(() => {}, { enabled: false });

/** @returns {Map<number, [name: string, description: string]>} */
const getSystemErrorMap = () =>
  new Map(
    Object.entries(require('./system-errors.js').SYSTEM_ERRORS).map(([name, [errno, text]]) => [
      errno,
      [name, text],
    ]),
  );

module.exports = {
  _extend: Object.assign,
  /** @param {any} signal */
  aborted: async (signal) =>
    void (signal.aborted || (await require('./event-promises.js').once(signal, 'abort'))),
  callbackify,
  debug: debuglog,
  debuglog,
  getSystemErrorMap,
  getSystemErrorName: (/** @type {number} */ errno) =>
    getSystemErrorMap().get(errno)?.[0] ?? `Unknown system error ${errno}`,
  toUSVString: (/** @type {unknown} */ text) => `${text}`.toWellFormed(),
  deprecate,
  format: (/** @type {unknown[]} */ ...args) => require('../console/format.js').format(args),
  /** @param {object} options @param {unknown[]} args */
  formatWithOptions: (options, ...args) => require('../console/format.js').format(args, options),
  inherits,
  isArray: Array.isArray,
  /** @param {unknown} a @param {unknown} b */
  isDeepStrictEqual: (a, b) => require('./deep-equal.js').deepEqual(a, b, true),
  promisify,
};

defineLazily(module.exports, {
  inspect: makeInspect,
  MIMEParams: () => require('./mime-type.js').MIMEParams,
  MIMEType: () => require('./mime-type.js').MIMEType,
  styleText: () => require('./style-text.js').styleText,
  parseArgs: () => require('./parse-args.js').parseArgs,
  stripVTControlCharacters: () => require('../console/colors.js').strip,
  types: () => require('./types.js'),
  TextDecoder: () => require('../web/encoding.js').TextDecoder,
  TextEncoder: () => require('../web/encoding.js').TextEncoder,
});

// Node 23 removed these.
if (require('./recorded.js').surfaceOf('util').functions.includes('isString'))
  Object.assign(module.exports, require('./type-tests.js'));
