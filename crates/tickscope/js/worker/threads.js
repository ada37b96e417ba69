// https://nodejs.org/docs/latest-v20.x/api/worker_threads.html

const loop = require('native:loop');
const { createAgent } = require('native:worker');
const { workers } = require('../hosts/profile.js');
const { codedError } = require('../node/errors.js');
const EventEmitter = require('../node/events.js');
const { setOpen } = require('../node/handles.js');
const { process } = require('../node/process.js');
const { BroadcastChannel } = require('../web/broadcast-channel.js');
const { MessageChannel, MessagePort, endOf, pack, unpack } = require('../web/message-channel.js');
const { toTransferList } = require('../web/message.js');
const ends = require('../web/port-ends.js');
const { terminate } = require('./lifetime.js');
const { thread } = require('./thread.js');

/**
 * @typedef {import('../web/message.js').Message} Message
 * @typedef {object} Setup The functions are steps for the parent's tasks.
 * @property {import('native:worker').Code} code
 * @property {Message} data
 * @property {Record<string, string>} env
 * @property {import('../web/port-ends.js').End} end
 * @property {number} parent
 * @property {() => void} online
 * @property {(error: Message) => void} threw
 * @property {(code: number) => void} exited
 * @property {() => void} [stop]
 */

/** @type {(filename: any, isText: boolean) => import('native:worker').Code} */
function toCode(filename, isText) {
  if (isText) return { text: `${filename}` };
  if (typeof filename !== 'string') return { file: require('../node/url.js').fileURLToPath(filename) };
  if (/^\.{0,2}\//.test(filename)) return { file: require('../node/path.js').resolve(filename) };
  const rule =
    "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'.";
  throw codedError(TypeError, 'ERR_WORKER_PATH', `${rule} Received "${filename}"`);
}

class Worker extends /** @type {new () => any} */ (EventEmitter) {
  #end;
  /** @type {Setup} */
  #setup;
  #hasExited = false;

  /**
   * @param {unknown} filename
   * @param {Record<string, any>} [options]
   */
  constructor(filename, { env = process.env, eval: isText, name = '', transferList, workerData } = {}) {
    super();
    const code = toCode(filename, isText);
    const [outside, inside] = ends.entangle();
    this.#end = outside;
    ends.attach(outside, 'message from the worker', (message) =>
      this.#announce('message', unpack(message).data),
    );
    ends.start(outside);
    this.#setup = {
      code,
      data: pack(workerData, toTransferList(transferList)),
      env: { ...env },
      end: inside,
      parent: loop.agent,
      online: () => this.#announce('online'),
      threw: (message) => {
        const [error, properties] = unpack(message).data;
        this.#announce('error', error instanceof Error ? Object.assign(error, properties) : error);
      },
      exited: (exitCode) => this.#exit(exitCode),
    };
    const shown = name || (code.file ? require('../node/path.js').basename(code.file) : '');
    const about = { url: loop.pageUrl, name: shown, module: 'worker/thread.js', ...workers.startUp };
    this.threadId = createAgent(about, this.#setup);
    this.ref();
  }

  /** @type {(type: string, ...args: unknown[]) => void} */
  #announce(type, ...args) {
    loop.call(() => this.emit(type, ...args), undefined, [], `the worker's ${type} event`);
  }

  /** @param {number} exitCode What the worker sent before it ended is delivered first. */
  #exit(exitCode) {
    if (this.#hasExited) return;
    this.#hasExited = true;
    this.unref();
    for (const { message } of this.#end.inbox.splice(0)) this.#announce('message', unpack(message).data);
    ends.close(this.#end);
    this.threadId = -1;
    this.#announce('exit', exitCode);
  }

  /** @type {(data: unknown, transfer?: unknown) => void} */
  postMessage(data, transfer) {
    ends.send(this.#end, pack(data, toTransferList(transfer)));
  }

  terminate() {
    if (this.#hasExited) return Promise.resolve();
    terminate(this.threadId, this.#setup);
    if (!this.#setup.stop)
      loop.queueTask({ source: 'message', label: 'the worker has exited' }, () => this.#exit(0));
    return new Promise((resolve) => this.once('exit', resolve));
  }

  ref() {
    if (!this.#hasExited) setOpen(this, 'a worker');
  }
  // DEVIATION: a worker's own tasks keep the run alive even so.
  unref() {
    setOpen(this, undefined);
  }
}

/** @param {object} port */
function receiveMessageOnPort(port) {
  const next = endOf(port)?.inbox.shift();
  return next && { message: unpack(next.message).data };
}

module.exports = { ...thread, BroadcastChannel, MessageChannel, MessagePort, Worker, receiveMessageOnPort };
