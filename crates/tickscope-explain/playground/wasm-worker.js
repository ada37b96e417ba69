// Runs `crates/tickscope-wasm`, one question at a time.

/** @type {any} */
let engine;

const imports = {
  tickscope: {
    now: () => performance.now(),
    /** @type {(start: number, length: number) => void} */
    reply: (start, length) =>
      postMessage(new TextDecoder().decode(new Uint8Array(engine.memory.buffer, start >>> 0, length))),
  },
};

onmessage = ({ data: { module, question } }) => {
  engine ??= new WebAssembly.Instance(module, imports).exports;
  const bytes = new TextEncoder().encode(question);
  const start = engine.reserve(bytes.length) >>> 0;
  new Uint8Array(engine.memory.buffer).set(bytes, start);
  engine.ask();
};
