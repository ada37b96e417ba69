// Neither tracing nor a workaround can be seen from the program.
const globals = Object.getOwnPropertyNames(globalThis).filter((name) => /tickscope|[^ -~]/i.test(name));
Object.defineProperty(Object.prototype, '$', { set() { console.log('setter'); }, configurable: true });
const f = async x => await x.y;
console.log(globals.length, String(f));
eval(`(${f})`)({ y: 7 }).then(console.log);
f({ y: 'why does await (x) take a tick?' }).then(console.log);
