// https://nodejs.org/docs/latest-v20.x/api/readline.html
// UNSUPPORTED: terminals, so there are no keys, history or cursor.

const { EventEmitter } = require('./emitter.js');
const { AbortError, codedError } = require('./errors.js');
const { StringDecoder } = require('./string-decoder.js');

class Interface extends EventEmitter {
  terminal = false;
  paused = false;
  closed = false;
  #decoder = new StringDecoder();
  #unendedLine = '';
  /** A line feed that follows is the rest of the same line break. */
  #endedInReturn = false;
  #prompt;
  /** @type {((line: string) => void) | undefined} Gets the next line, in place of the listeners. */
  #asker;
  /** @type {AsyncIterator<unknown> | undefined} */
  #lines;

  /** @param {any} options Or the input. @param {any} [output] */
  constructor(options, output) {
    super();
    const { input, prompt = '> ', signal } = options.input ? options : { input: options };
    this.input = input;
    this.output = options.output ?? output;
    this.#prompt = prompt;
    const listeners = Object.entries({
      error: (/** @type {unknown} */ error) => this.#emit('error', error),
      data: (/** @type {Uint8Array} */ chunk) => this.#receive(this.#decoder.write(chunk)),
      end: () => {
        if (this.#unendedLine) this.#emit('line', this.#unendedLine);
        this.close();
      },
    });
    for (const [name, listener] of listeners) input.on(name, listener);
    /** @type {any} */ (this).once('close', () =>
      listeners.forEach(([name, listener]) => input.removeListener(name, listener)),
    );
    signal?.addEventListener('abort', () => this.close(), { once: true });
    input.resume();
  }

  pause() {
    return this.#setPaused(true, 'pause');
  }
  resume() {
    return this.#setPaused(false, 'resume');
  }
  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.#emit('close');
  }
  getPrompt() {
    return this.#prompt;
  }
  /** @param {string} prompt */
  setPrompt(prompt) {
    this.#prompt = prompt;
  }
  prompt() {
    this.resume();
    this.output?.write(this.#prompt);
  }
  /** @param {string} text */
  write(text) {
    this.resume();
    this.#receive(text);
  }

  /** @param {string} query @param {any[]} rest Options if any, and the callback. */
  question(query, ...rest) {
    if (this.closed) throw codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
    this.#asker ??= rest.at(-1);
    rest[0]?.signal?.addEventListener('abort', () => (this.#asker = undefined), { once: true });
    this.resume();
    this.output?.write(query);
  }

  [Symbol.asyncIterator]() {
    const options = { close: ['close'], firstArgumentOnly: true };
    return (this.#lines ??= /** @type {any} */ (require('./event-promises.js').on(this, 'line', options)));
  }

  /** @param {unknown[]} args */
  #emit(...args) {
    /** @type {any} */ (this).emit(...args);
  }

  /** @type {(paused: boolean, name: string) => this} */
  #setPaused(paused, name) {
    if (this.paused === paused) return this;
    this.input[name]();
    this.paused = paused;
    this.#emit(name);
    return this;
  }

  /** @param {string} text */
  #receive(text) {
    if (!text) return;
    const lines = text.slice(this.#endedInReturn && text[0] === '\n' ? 1 : 0).split(/\r\n?|\n/);
    this.#endedInReturn = text.endsWith('\r');
    lines[0] = this.#unendedLine + lines[0];
    this.#unendedLine = lines.pop() ?? '';
    for (const line of lines) {
      const asker = this.#asker;
      this.#asker = undefined;
      if (asker) asker(line);
      else this.#emit('line', line);
    }
  }
}

class PromisingInterface extends Interface {
  /** @param {string} query @param {{ signal?: any }} [options] */
  question(query, { signal } = {}) {
    return new Promise((resolve, reject) => {
      if (signal?.aborted) throw new AbortError(signal);
      signal?.addEventListener('abort', () => reject(new AbortError(signal)), { once: true });
      super.question(query, { signal }, resolve);
    });
  }
}

/** @param {typeof Interface} Type */
const moduleWith = (Type) => ({
  Interface: Type,
  createInterface: (/** @type {unknown} */ options, /** @type {unknown} */ output) =>
    new Type(options, output),
});

module.exports = { ...moduleWith(Interface), promises: moduleWith(PromisingInterface) };
