// https://nodejs.org/docs/latest-v20.x/api/fs.html#fswatchfilename-options-listener
// A watcher hears of the program's own changes, as inotify tells them.

const loop = require('native:loop');
const { EventEmitter } = require('../node/emitter.js');
const { inPresentContext, nextTick } = require('../node/async-context.js');
const { setOpen } = require('../node/handles.js');
const { basename, dirname, relative, resolve } = require('../node/path.js');
const { attempt, toPath } = require('./file-errors.js');
const overlay = require('./overlay.js');

/** How late an event may be in a search, in milliseconds. */
const LONGEST_DELAY = 10;

class FSWatcher extends /** @type {new () => any} */ (EventEmitter) {
  #path;
  #isRecursive;
  #lane = loop.newLane();
  /** @type {string | undefined} The last event that is still on its way. One like it would be merged with it. */
  #unread;
  #deliver = inPresentContext((/** @type {string[]} */ ...args) => this.emit('change', ...args));

  /** @param {string} path @param {boolean} isRecursive */
  constructor(path, isRecursive) {
    super();
    this.#path = path;
    this.#isRecursive = isRecursive;
    overlay.watchers.add(this.#hear);
  }

  /** @type {(kind: 'change' | 'rename', path: string) => void} */
  #hear = (kind, path) => {
    const isInside = this.#isRecursive ? path.startsWith(`${this.#path}/`) : dirname(path) === this.#path;
    if (!isInside && path !== this.#path) return;
    const name = isInside ? relative(this.#path, path) : basename(path);
    const label = `fs.watch: ${kind} of ${name}`;
    if (this.#unread === label) return;
    this.#unread = label;
    loop.queueTask({ source: 'io', label, lane: this.#lane, maxDelay: LONGEST_DELAY, wait: 'io' }, () => {
      if (this.#unread === label) this.#unread = undefined;
      if (overlay.watchers.has(this.#hear)) this.#deliver(kind, name);
    });
  };

  close() {
    setOpen(this, undefined);
    if (overlay.watchers.delete(this.#hear)) nextTick(() => this.emit('close'));
  }
  ref() {
    if (overlay.watchers.has(this.#hear)) setOpen(this, `the watcher of ${this.#path}`);
    return this;
  }
  unref() {
    setOpen(this, undefined);
    return this;
  }
}

/** @type {(path: unknown, options?: any, listener?: Function) => FSWatcher} */
function watch(path, options, listener) {
  if (typeof options === 'function') [options, listener] = [{}, options];
  attempt('watch', [toPath(path)], overlay.realPath);
  const watcher = new FSWatcher(resolve(toPath(path)), Boolean(options?.recursive));
  if (listener) watcher.on('change', listener);
  options?.signal?.addEventListener('abort', () => watcher.close());
  return options?.persistent === false ? watcher : watcher.ref();
}

/** `fs.promises.watch`. @param {unknown} path @param {any} [options] */
async function* changes(path, options) {
  const watcher = watch(path, options);
  try {
    /** @type {any} */
    const events = require('../node/event-promises.js').on(watcher, 'change', { signal: options?.signal });
    for await (const [eventType, filename] of events) yield { eventType, filename };
  } finally {
    watcher.close();
  }
}

module.exports = { changes, watch };
