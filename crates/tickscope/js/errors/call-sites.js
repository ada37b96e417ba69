// What `Error.prepareStackTrace` is given: https://v8.dev/docs/stack-trace-api#customizing-stack-traces
// UNSUPPORTED: a call's receiver and its function, which V8 also withholds in strict code.

/** @typedef {{ name: string, file: string, line: number, column: number }} Call */

class CallSite {
  #call;

  /** @param {Call} call */
  constructor(call) {
    this.#call = call;
  }

  getFileName() {
    return this.#call.file;
  }
  getScriptNameOrSourceURL() {
    return this.#call.file;
  }
  getLineNumber() {
    return this.#call.line;
  }
  getColumnNumber() {
    return this.#call.column;
  }
  getFunctionName() {
    return this.#call.name || null;
  }
  toString() {
    const { name, file, line, column } = this.#call;
    return name ? `${name} (${file}:${line}:${column})` : `${file}:${line}:${column}`;
  }
}

const UNKNOWN = {
  getThis: undefined,
  getFunction: undefined,
  getEvalOrigin: undefined,
  getTypeName: null,
  getMethodName: null,
  getPromiseIndex: null,
  isToplevel: true,
  isEval: false,
  isNative: false,
  isConstructor: false,
  isAsync: false,
  isPromiseAll: false,
};
for (const [name, answer] of Object.entries(UNKNOWN))
  Object.defineProperty(CallSite.prototype, name, {
    value: () => answer,
    writable: true,
    configurable: true,
  });

/** @type {(hook: Function, error: object, calls: Call[]) => unknown} */
const prepare = (hook, error, calls) =>
  Reflect.apply(hook, Error, [error, calls.map((call) => new CallSite(call))]);

module.exports = { prepare };
