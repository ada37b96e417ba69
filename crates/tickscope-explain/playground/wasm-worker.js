// Runs `crates/tickscope-wasm`, one question at a time.

/** @type {any} */
let engine;

const tickscope = {
  now: () => performance.now(),
  /** @type {(start: number, length: number) => void} */
  reply: (start, length) =>
    postMessage(new TextDecoder().decode(new Uint8Array(engine.memory.buffer, start >>> 0, length))),
};

/** @param {WebAssembly.Module} module */
function importsOf(module) {
  /** @type {Record<string, Record<string, Function>>} */
  const imports = { tickscope };
  // oxc links wasm-bindgen for browserslist queries, which tickscope never makes.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] ??= () => {
      throw new Error(`${name} is not supplied`);
    };
  }
  return imports;
}

onmessage = ({ data: { module, question } }) => {
  engine ??= new WebAssembly.Instance(module, importsOf(module)).exports;
  const bytes = new TextEncoder().encode(question);
  const start = engine.reserve(bytes.length) >>> 0;
  new Uint8Array(engine.memory.buffer).set(bytes, start);
  engine.ask();
};
