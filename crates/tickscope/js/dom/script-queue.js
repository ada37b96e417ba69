// When the scripts that can't run on the spot do run: modules, and those with a `src`.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { fireAt } = require('./fire.js');
const { page } = require('./lifecycle.js');
const { fetchResource, isLocal, isMissing, resolveUrl } = require('./resources.js');
const { afterSheets, execute } = require('./script-execution.js');
const { document, hasAttribute } = require('./tree.js');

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

  get isEmpty() {
    return this.#entries.length === 0;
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
page.runDeferredScripts = () => {
  const release = loop.holdLoading('DOMContentLoaded');
  if (deferred.isEmpty) release();
  else afterSheets(() => deferred.open(release));
};

/** @typedef {(run: (() => boolean) | null) => void} Fetched Gets what runs the script, or null if it can't be had. */

/**
 * @param {TreeNode} script
 * @param {string | null} src
 * @param {{ text: string, isModule: boolean }} inline
 * @param {() => (run: () => void) => void} [blockParser] Given if the parser found the script.
 */
function schedule(script, src, { text, isModule }, blockParser) {
  const url = src?.trim() ? resolveUrl(src) : null;
  if (src !== null && url === null) {
    loop.queueTask({ source: 'dom-manipulation', label: 'error event' }, () => fireAt(script, 'error'));
    return;
  }
  const isAsync = hasAttribute(script, 'async') || (!blockParser && !script.ordered);
  const isDeferred = !isAsync && !!blockParser && (isModule || hasAttribute(script, 'defer'));
  /** @type {(run: () => void) => void} */
  let whenReady = (run) => run();
  if (isDeferred) whenReady = deferred.reserve();
  else if (!isAsync && !blockParser) whenReady = insertedInOrder.reserve();
  else if (!isAsync && blockParser) {
    const unblock = blockParser();
    whenReady = (run) => afterSheets(() => unblock(run));
  }

  const release = loop.holdLoading('complete');
  /** @type {Fetched} */
  const fetched = (run) => {
    whenReady(() => {
      if (script.document !== document) return;
      const ran = run !== null && execute(isModule ? null : script, run);
      if (!ran || src !== null) fireAt(script, ran ? 'load' : 'error');
    });
    release();
  };
  const optional = !blockParser || hasAttribute(script, 'onerror');
  if (src === null || url === null) fetchInline({ text, optional }, isDeferred, fetched);
  else if (isModule && isLocal(url) && !url.startsWith('data:')) loop.fetchModule({ url, optional }, fetched);
  else fetchExternal(src, { url, optional }, isModule, fetched);
}

/** @type {(source: loop.ScriptSource, isDeferred: boolean, fetched: Fetched) => void} */
function fetchInline(source, isDeferred, fetched) {
  let needsATask = !isDeferred;
  loop.fetchModule(source, (run) => {
    if (needsATask)
      loop.queueTask({ source: 'network', label: 'inline module is ready' }, () => fetched(run));
    else fetched(run);
  });
  needsATask = false;
}

/** @type {(src: string, source: loop.ScriptSource & { url: string }, isModule: boolean, fetched: Fetched) => void} */
function fetchExternal(src, source, isModule, fetched) {
  fetchResource('script', src, (resource) => {
    const whole = { ...source, text: resource?.body && decode(resource.body) };
    if (isMissing('script', source.url)) loop.missScript(source);
    if (!resource) fetched(null);
    else if (isModule) loop.fetchModule(whole, fetched);
    else fetched(() => loop.runScript(whole));
  });
}

/** @param {ArrayBuffer} body */
function decode(body) {
  const { TextDecoder } = require('../web/encoding.js');
  return new TextDecoder().decode(body);
}

module.exports = { schedule };
