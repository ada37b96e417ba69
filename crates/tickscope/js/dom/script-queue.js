// When the scripts that can't run on the spot do run: modules, and those with a `src`.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { fireAt } = require('./fire.js');
const { page } = require('./lifecycle.js');
const { fetchResource } = require('./resources.js');
const { execute } = require('./scripts.js');
const { hasAttribute } = require('./tree.js');

/** Scripts that run in the order in which they were added, whichever file comes first. */
class ScriptQueue {
  /** @type {{ run?: () => void }[]} */
  #entries = [];
  #open;
  /** @type {(() => void) | undefined} */
  #whenEmpty;

  /** @param {boolean} open */
  constructor(open) {
    this.#open = open;
  }

  /** @returns {(run: () => void) => void} To call when the script is ready. */
  reserve() {
    /** @type {{ run?: () => void }} */
    const entry = {};
    this.#entries.push(entry);
    return (run) => {
      entry.run = run;
      this.#drain();
    };
  }

  /** @param {() => void} whenEmpty */
  open(whenEmpty) {
    this.#open = true;
    this.#whenEmpty = whenEmpty;
    this.#drain();
  }

  #drain() {
    while (this.#open && this.#entries[0]?.run) this.#entries.shift()?.run?.();
    if (!this.#entries.length) this.#whenEmpty?.();
  }
}

const deferred = new ScriptQueue(false);
const insertedInOrder = new ScriptQueue(true);
page.runDeferredScripts = () => deferred.open(loop.holdLoading('DOMContentLoaded'));

/**
 * @param {TreeNode} script
 * @param {string | null} src
 * @param {{ text: string, module: boolean }} inline
 * @param {() => (run: () => void) => void} [blockParser] Given if the parser found the script.
 */
function schedule(script, src, inline, blockParser) {
  const { module } = inline;
  if (src?.trim() === '') {
    loop.queueTask({ source: 'dom-manipulation', label: 'error event' }, () => fireAt(script, 'error'));
    return;
  }
  const isAsync = hasAttribute(script, 'async') || (!blockParser && !script.ordered);
  const isDeferred = !isAsync && blockParser && (module || hasAttribute(script, 'defer'));
  /** @type {(run: () => void) => void} */
  let whenReady = (run) => run();
  if (isDeferred) whenReady = deferred.reserve();
  else if (!isAsync) whenReady = blockParser?.() ?? insertedInOrder.reserve();

  if (src !== null) {
    fetchResource('script', src, (resource) =>
      whenReady(() => {
        const source =
          resource && (resource.path ? { path: resource.path } : { text: decode(resource.body) });
        fireAt(script, source && execute(script, { ...source, module }) ? 'load' : 'error');
      }),
    );
    return;
  }
  const ready = () => whenReady(() => execute(script, inline));
  if (isDeferred) return ready();
  const release = loop.holdLoading('complete');
  loop.queueTask({ source: 'network', label: 'inline module is ready' }, () => {
    ready();
    release();
  });
}

/** @param {ArrayBuffer | undefined} body */
function decode(body) {
  const { TextDecoder } = require('../web/encoding.js');
  return new TextDecoder().decode(body);
}

module.exports = { schedule };
