// Functions, instances, collections, boxed values and proxies.
// in: node
class Task {
  #secret = 1;
  id = this.#secret;
}
class Timer extends Task {
  static count = 0;
}
class Queue extends Array {}
class Cache extends Map {}
class Tagged {
  get [Symbol.toStringTag]() {
    return 'tag';
  }
}
console.log(Task, Timer, class {}, new Timer(), new Tagged(), Task.prototype, { a: { b: { c: new Task() } } });
console.log(function named() {}, () => {}, async function wait() {}, function* walk() {}, async function* pull() {});
console.log(Object.assign(function f() {}, { a: 1 }), Math.max, Math.max.bind(null), (function* () {})());
console.log(Queue.of(1), new Queue(), new Cache([[{ k: 1 }, new Set([1])]]), new Map(), new Set(), new WeakMap(), new WeakSet());
console.log(new Map([['a', 1]]).keys(), new Map([['a', 1]]).entries(), new Set([1]).values(), [].values(), new WeakRef(Task));
console.log(new Date(0), new Date(NaN), /a\/b/gi, Object.assign(/x/, { a: 1 }));
console.log(new Number(-0), new String('ab'), new Boolean(false), Object(1n), Object(Symbol('s')));

const rejected = Promise.reject('no');
rejected.catch(() => {});
console.log(new Promise(() => {}), Promise.resolve({ a: 1 }), rejected);

const traps = { get: () => console.log('trap'), ownKeys: () => console.log('trap') };
console.log(new Proxy({ a: 1 }, traps), new Proxy([1], traps));

const custom = Symbol.for('nodejs.util.inspect.custom');
console.log([{ [custom]: (depth) => `depth ${depth}` }], { [custom]: () => ({ instead: true }) });
