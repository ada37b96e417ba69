// https://html.spec.whatwg.org/#dedicated-workers-and-the-worker-interface

const loop = require('native:loop');
const { createAgent } = require('native:worker');
const { workers } = require('../hosts/profile.js');
const { defineHandlers } = require('../web/event-handlers.js');
const { EventTarget, fire } = require('../web/event-target.js');
const { checkArguments, defineInterface, domException, toDictionary } = require('../web/idl.js');
const { deliver, pack } = require('../web/message-channel.js');
const { toTransferList } = require('../web/message.js');
const ends = require('../web/port-ends.js');
const { codeAt, resolve } = require('./code.js');
const { terminate } = require('./lifetime.js');

/**
 * @typedef {{ message: string, filename: string, lineno: number, colno: number }} Fault
 * @typedef {object} Setup The functions are steps for the parent's tasks.
 * @property {import('native:worker').Code | undefined} code
 * @property {'classic' | 'module'} type
 * @property {string} name
 * @property {import('../web/port-ends.js').End} end
 * @property {number} parent
 * @property {(why: string) => void} failedToLoad
 * @property {(fault: Fault, report: () => void) => void} threw
 * @property {() => void} [stop]
 */

class Worker extends EventTarget {
  #end;
  #agent;
  /** @type {Setup} */
  #setup;
  #isTerminated = false;

  /** @param {unknown} scriptUrl */
  constructor(scriptUrl, options = undefined) {
    checkArguments(arguments.length, 1, 'Worker');
    super();
    const { name = '', type = 'classic' } = toDictionary(options);
    if (type !== 'classic' && type !== 'module') throw new TypeError(`'${type}' is not a worker's type.`);
    const url = resolve(scriptUrl);
    const code = codeAt(url);
    if (!code && url.protocol.startsWith('http')) {
      throw domException('SecurityError', `Script at '${url.href}' cannot be accessed from this origin.`);
    }
    const [outside, inside] = ends.entangle();
    this.#end = outside;
    ends.attach(outside, 'message from the worker', (message) => deliver(this, message));
    ends.start(outside);
    this.#setup = {
      code,
      type,
      name: `${name}`,
      end: inside,
      parent: loop.agent,
      failedToLoad: (why) => {
        loop.notice(`a worker could not start: ${why}`);
        if (!this.#isTerminated) fire(this, 'error');
      },
      threw: (fault, report) => {
        const { ErrorEvent } = require('../web/error-events.js');
        if (this.#isTerminated) return;
        if (fire(this, new ErrorEvent('error', { ...fault, error: null, cancelable: true }))) report();
      },
    };
    const shown = `${name}` || (code?.path ? code.path.slice(code.path.lastIndexOf('/') + 1) : '');
    this.#agent = createAgent(
      { url: url.href, name: shown, module: 'worker/scope.js', ...workers.startUp },
      this.#setup,
    );
  }

  /** @param {unknown} data */
  postMessage(data, options = undefined) {
    checkArguments(arguments.length, 1, 'postMessage');
    ends.send(this.#end, pack(data, toTransferList(options)));
  }

  terminate() {
    if (!this.#isTerminated) terminate(this.#agent, this.#setup);
    this.#isTerminated = true;
    ends.detach(this.#end);
    ends.close(this.#end);
  }
}
defineInterface(Worker);
defineHandlers(Worker.prototype, ['error', 'message', 'messageerror']);

module.exports = { Worker };
