// The two places where a program can run: WebAssembly in a worker, or `tickscope play`.

/** @import { Answer, Engine } from './protocol.js' */

/** Longer than the engine's own limits on a run and on a search. */
const PATIENCE_MS = 20_000;

/** @returns {Engine} */
export function wasmEngine() {
  const compiled = fetch('tickscope.wasm').then(async (response) =>
    WebAssembly.compile(await response.arrayBuffer()),
  );
  /** @type {Worker | undefined} */
  let worker;
  /** @type {Promise<unknown>} */
  let previous = compiled.catch(() => {});

  /** @type {(module: WebAssembly.Module, question: string) => Promise<Answer>} */
  const run = (module, question) =>
    new Promise((resolve) => {
      worker ??= new Worker(new URL('wasm-worker.js', import.meta.url));
      const stop = () => {
        clearTimeout(timer);
        worker?.terminate();
        worker = undefined;
        resolve({ trouble: 'stopped' });
      };
      const timer = setTimeout(stop, PATIENCE_MS);
      worker.onerror = (event) => {
        event.preventDefault();
        stop();
      };
      worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        resolve(JSON.parse(data));
      };
      worker.postMessage({ module, question });
    });

  return {
    ask(question) {
      const answer = previous
        .then(() => compiled)
        .then((module) => run(module, JSON.stringify(question)), unreachable);
      previous = answer;
      return answer;
    },
    project: async () => null,
  };
}

/** @returns {Answer} */
const unreachable = () => ({ trouble: 'unreachable' });

/** @returns {Engine} */
export function serverEngine() {
  /** @type {(response: Response) => Promise<Answer>} */
  const read = async (response) =>
    response.ok ? response.json() : { refusal: { message: await response.text() } };
  return {
    ask: (question) =>
      fetch('ask', { method: 'POST', body: JSON.stringify(question) })
        .then(read)
        .catch(unreachable),
    project: () =>
      fetch('project')
        .then((response) => response.json())
        .catch(() => null),
    disk: {
      read: async () => (await fetch('programs')).json(),
      // If the command has ended, the next question says so.
      write: (key, body) => fetch(`programs/${key}`, { method: 'PUT', body }).catch(() => {}),
    },
  };
}
