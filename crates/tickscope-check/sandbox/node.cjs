// Runs an article's code in Node, with nothing in reach that leads to a file, a socket or a process.
// Node is started with its permission model, which doesn't cover the network before version 25, and with no `eval`.

const { compileFunction, runInNewContext, runInThisContext } = require('node:vm');

const GLOBALS =
  `AbortController AbortSignal Blob Buffer CustomEvent DOMException Event EventTarget File FormData Headers
  MessageChannel MessagePort Response ReadableStream TextDecoder TextEncoder TransformStream URL
  URLSearchParams WritableStream atob btoa clearImmediate clearInterval clearTimeout global performance
  process queueMicrotask setImmediate setInterval setTimeout structuredClone`.split(/\s+/);
/** Node's own code needs some of these. */
const OF_PROCESS =
  `_events _eventsCount _exiting _fatalException _maxListeners _tickCallback argv config cwd emitWarning env
  execArgv exit exitCode features hrtime nextTick permission platform reallyExit release stderr stdout version
  versions`.split(/\s+/);
const MODULES = 'assert assert/strict buffer events path stream string_decoder timers timers/promises util';

/** @type {(holder: object, kept: string[]) => void} */
function keepOnly(holder, kept) {
  for (const name of Object.getOwnPropertyNames(holder))
    if (!kept.includes(name)) Reflect.deleteProperty(holder, name);
}

/** @type {(code: string, isForNode: boolean) => void} */
function run(code, isForNode) {
  const modules = new Map(MODULES.split(' ').map((name) => [name, require(name)]));
  /** @param {string} name */
  function requirePure(name) {
    const found = modules.get(name.replace(/^node:/, ''));
    if (!found) throw new Error(`${name} is out of reach`);
    return found;
  }
  // `Response` and `MessageEvent` load undici, which leaves its client on the global object.
  require('node:net').Socket.prototype.connect = () => {
    throw new Error('the network is out of reach');
  };
  keepOnly(globalThis, [...runInNewContext('Object.getOwnPropertyNames(globalThis)'), ...GLOBALS]);
  keepOnly(process, OF_PROCESS);
  // An uncaught error prints nothing, and ends only a Node program.
  process.on('uncaughtException', () => (isForNode ? process.exit(1) : (process.exitCode = 1)));
  if (isForNode) {
    const own = { exports: {} };
    compileFunction(code, ['require', 'module', 'exports']).call(own.exports, requirePure, own, own.exports);
  } else {
    runInThisContext(code);
  }
}

module.exports = { run };
