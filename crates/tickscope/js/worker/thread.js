// The inside of a Node worker.

const loop = require('native:loop');
const { runMain } = require('native:worker');
const { process } = require('../node/process.js');
const { hasOpenChannels } = require('../web/broadcast-channel.js');
const { adopt, hasListeningPorts, pack, unpack } = require('../web/message-channel.js');
const { end, tell } = require('./lifetime.js');

/** What `node:worker_threads` says of the running thread. */
const thread = {
  isMainThread: true,
  /** @type {object | null} */
  parentPort: null,
  threadId: 0,
  workerData: null,
};

/** @param {unknown} error */
function packError(error) {
  try {
    // Node also passes an error's own properties, such as `code`.
    return pack([error, error instanceof Error ? { ...error } : {}]);
  } catch {
    return pack([String(error), {}]);
  }
}

/** @param {import('./threads.js').Setup} setup */
function main(setup) {
  const { code, parent } = setup;
  const parentPort = adopt(setup.end, 'message to the worker');
  Object.assign(thread, {
    isMainThread: false,
    parentPort,
    threadId: loop.agent,
    workerData: unpack(setup.data).data,
  });
  /** @param {number} exitCode */
  const ended = (exitCode) => {
    tell(parent, 'the worker has exited', setup.exited.bind(undefined, exitCode));
    end();
  };
  setup.stop = () => ended(1);
  loop.setHooks({
    uncaught(_isRejection, _report, value) {
      tell(parent, 'error in the worker', setup.threw.bind(undefined, packError(value)));
      return true;
    },
    isWaiting: () => hasListeningPorts() || hasOpenChannels() || require('../node/handles.js').isAnyOpen(),
    ended,
  });
  Object.assign(process.env, setup.env);
  tell(parent, 'the worker is online', setup.online);
  const failure = runMain(code, 'node');
  if (failure) throw failure;
}

module.exports = { main, thread };
