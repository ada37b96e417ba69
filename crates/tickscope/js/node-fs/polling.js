// https://nodejs.org/docs/latest-v20.x/api/fs.html#fswatchfilefilename-options-listener

const { EventEmitter } = require('../node/emitter.js');
const { checkType } = require('../node/errors.js');
const { resolve } = require('../node/path.js');
const { setInterval } = require('../node/timer-handles.js');
const { Stats } = require('./file-entries.js');
const { toPath } = require('./file-errors.js');
const overlay = require('./overlay.js');

const USUAL_INTERVAL = 5007;

/** @type {Map<string, any>} */
const watchers = new Map();

/** @type {(path: string) => overlay.Status} A missing file's is all zeros. */
const statusOf = (path) =>
  overlay.typeOf(path) ? overlay.stat(path, true) : { kind: 'other', size: 0, modified: 0 };

/** @type {(path: string, options: any) => unknown} */
function begin(path, { interval = USUAL_INTERVAL, persistent = true }) {
  /** @type {any} */
  const watcher = new EventEmitter();
  let last = statusOf(path);
  const timer = setInterval(() => {
    const [before, now] = [last, (last = statusOf(path))];
    if (before.modified !== now.modified || before.size !== now.size)
      watcher.emit('change', new Stats(now), new Stats(before));
  }, interval);
  if (!persistent) timer.unref();
  return Object.assign(watcher, {
    stop: () => timer.close(),
    ref: () => timer.ref() && watcher,
    unref: () => timer.unref() && watcher,
  });
}

/** @type {(file: unknown, options: any, listener?: unknown) => unknown} */
function watchFile(file, options, listener) {
  if (typeof options !== 'object') [options, listener] = [{}, options];
  checkType(listener, 'function', 'listener');
  const path = resolve(toPath(file));
  if (!watchers.has(path)) watchers.set(path, begin(path, options));
  return watchers.get(path).on('change', listener);
}

/** @type {(file: unknown, listener?: Function) => void} */
function unwatchFile(file, listener) {
  const path = resolve(toPath(file));
  const watcher = watchers.get(path);
  if (!watcher || (listener && watcher.removeListener('change', listener).listenerCount('change') > 0))
    return;
  watcher.stop();
  watchers.delete(path);
}

module.exports = { unwatchFile, watchFile };
