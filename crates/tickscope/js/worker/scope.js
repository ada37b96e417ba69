// The inside of a browser's worker: https://html.spec.whatwg.org/#the-global-scope

const loop = require('native:loop');
const { importScript, runMain } = require('native:worker');
const { defineHandlers } = require('../web/event-handlers.js');
const { EventTarget } = require('../web/event-target.js');
const { INTERNAL, checkArguments, checkInternal, defineInterface, domException } = require('../web/idl.js');
const { deliver, pack } = require('../web/message-channel.js');
const { toTransferList } = require('../web/message.js');
const ends = require('../web/port-ends.js');
const { codeAt, resolve } = require('./code.js');
const { end, tell } = require('./lifetime.js');
const { WorkerLocation } = require('./location.js');

const EVENTS = ['error', 'message', 'messageerror', 'rejectionhandled', 'unhandledrejection'];

class WorkerGlobalScope extends EventTarget {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
    super();
  }
}
defineInterface(WorkerGlobalScope);

class DedicatedWorkerGlobalScope extends WorkerGlobalScope {}
defineInterface(DedicatedWorkerGlobalScope);

/** @param {unknown[]} urls https://html.spec.whatwg.org/#import-scripts-into-worker-global-scope */
function importClassicScripts(urls) {
  for (const url of urls.map(resolve)) {
    const code = codeAt(url);
    if (!code || importScript(code))
      throw domException('NetworkError', `The script at '${url.href}' failed to load.`);
  }
}

/** @param {import('./worker.js').Setup} setup */
function defineScope(setup) {
  const members = {
    WorkerGlobalScope,
    DedicatedWorkerGlobalScope,
    WorkerLocation,
    name: setup.name,
    close: end,
    /** @param {unknown} data */
    postMessage(data, options = undefined) {
      checkArguments(arguments.length, 1, 'postMessage');
      ends.send(setup.end, pack(data, toTransferList(options)));
    },
    /** @param {unknown[]} urls */
    importScripts(...urls) {
      if (setup.type === 'module') throw new TypeError("Module scripts don't support importScripts().");
      importClassicScripts(urls);
    },
  };
  Object.setPrototypeOf(globalThis, DedicatedWorkerGlobalScope.prototype);
  Object.assign(globalThis, members);
  const location = new WorkerLocation(INTERNAL);
  Object.defineProperty(globalThis, 'location', {
    configurable: true,
    enumerable: true,
    get: () => location,
  });
  defineHandlers(globalThis, EVENTS, globalThis);
}

/** @param {import('./worker.js').Setup} setup https://html.spec.whatwg.org/#run-a-worker */
function main(setup) {
  const { code, parent, type } = setup;
  defineScope(setup);
  setup.stop = end;
  loop.setHooks({
    uncaught(isRejection, report, _value, message, filename, lineno, colno) {
      if (isRejection) return false;
      tell(
        parent,
        'error in the worker',
        setup.threw.bind(undefined, { message, filename, lineno, colno }, report),
      );
      return true;
    },
  });
  const failure = code ? runMain(code, type)?.message : 'its address names nothing';
  if (failure !== undefined) {
    tell(parent, 'the worker failed to load', setup.failedToLoad.bind(undefined, failure));
    return end();
  }
  ends.attach(setup.end, 'message to the worker', (message) => deliver(globalThis, message));
  ends.start(setup.end);
}

module.exports = { main };
