// `map`, `filter` and their kin: https://nodejs.org/docs/latest-v20.x/api/stream.html#readablemapfn-options
// DEVIATION: their microtasks have not been measured against Node's.

const {
  AbortError,
  checkInteger,
  checkSignal,
  checkType,
  codedError,
  outOfRange,
} = require('../node/errors.js');
const { from } = require('./from.js');

/** @typedef {AsyncIterable<any>} Source */

const DROPPED = Symbol('dropped');

/** @param {any} options */
function checkOptions(options) {
  if (options !== undefined && options !== null) checkType(options, 'object', 'options');
  checkSignal(options?.signal ?? undefined);
  return {
    signal: options?.signal,
    concurrency: checkInteger(Math.floor(options?.concurrency ?? 1), 'options.concurrency', 1),
  };
}

/** @param {any} signal */
function checkNotAborted(signal) {
  if (signal?.aborted) throw new AbortError(signal);
}

/** @type {(source: Source, steps: Function, options: any) => Source} Keeps the order, with several calls under way. */
function mapped(source, steps, options) {
  checkType(steps, 'function', 'fn');
  const { signal, concurrency } = checkOptions(options);
  return (async function* () {
    const given = { signal: signal ?? new (require('../web/abort.js').AbortController)().signal };
    const chunks = source[Symbol.asyncIterator]();
    /** @type {Promise<IteratorResult<unknown>>[]} */
    const underWay = [];
    const begin = async () => {
      const next = await chunks.next();
      checkNotAborted(signal);
      return next.done ? next : { value: await steps(next.value, given) };
    };
    try {
      for (;;) {
        checkNotAborted(signal);
        while (underWay.length < concurrency) {
          underWay.push(begin());
          underWay.at(-1)?.catch(() => {});
        }
        const { done, value } = await /** @type {Promise<any>} */ (underWay.shift());
        if (done) return;
        if (value !== DROPPED) yield value;
      }
    } finally {
      chunks.return?.().catch(() => {});
    }
  })();
}

/** @type {(source: Source, test: any, options: any) => Source} */
function filtered(source, test, options) {
  checkType(test, 'function', 'fn');
  return mapped(
    source,
    async (/** @type {unknown[]} */ ...args) => ((await test(...args)) ? args[0] : DROPPED),
    options,
  );
}

/** @type {(source: Source, count: any, options: any, takes: boolean) => Source} */
function counted(source, count, options, takes) {
  const { signal } = checkOptions(options);
  let left = Number(count) || 0;
  if (left < 0) throw outOfRange('number', '>= 0', left);
  return (async function* () {
    checkNotAborted(signal);
    for await (const chunk of source) {
      checkNotAborted(signal);
      if (left-- > 0 === takes) yield chunk;
      if (takes && left <= 0) return;
    }
  })();
}

/** @type {Record<string, (source: Source, ...args: any[]) => unknown>} */
const operators = {
  map: (source, steps, options) => from(mapped(source, steps, options)),
  filter: (source, test, options) => from(filtered(source, test, options)),
  take: (source, count, options) => from(counted(source, count, options, true)),
  drop: (source, count, options) => from(counted(source, count, options, false)),
  flatMap(source, steps, options) {
    const lists = mapped(source, steps, options);
    return from(
      (async function* () {
        for await (const list of lists) yield* list;
      })(),
    );
  },
  async toArray(source, options) {
    const [{ signal }, chunks] = [checkOptions(options), /** @type {unknown[]} */ ([])];
    for await (const chunk of source) {
      checkNotAborted(signal);
      chunks.push(chunk);
    }
    return chunks;
  },
  async forEach(source, steps, options) {
    for await (const _ of mapped(source, steps, options));
  },
  async find(source, test, options) {
    for await (const chunk of filtered(source, test, options)) return chunk;
    return undefined;
  },
  async some(source, test, options) {
    for await (const _ of filtered(source, test, options)) return true;
    return false;
  },
  async every(source, test, options) {
    checkType(test, 'function', 'fn');
    return !(await operators.some(
      source,
      async (/** @type {unknown[]} */ ...args) => !(await test(...args)),
      options,
    ));
  },
  async reduce(source, steps, ...rest) {
    checkType(steps, 'function', 'reducer');
    const { signal } = checkOptions(rest[1]);
    let total = rest.length > 0 ? rest[0] : DROPPED;
    for await (const chunk of source) {
      checkNotAborted(signal);
      total = total === DROPPED ? chunk : await steps(total, chunk, { signal });
    }
    if (total !== DROPPED) return total;
    throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
  },
};

module.exports = { operators };
