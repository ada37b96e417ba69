// The answers of one mock, which a search makes late and so puts in another order.

const loop = require('native:loop');
const { current, noteDelay } = require('./session.js');

/** Fake timers put time in the test's hands, so then there is no delay. */
const timersAreFake = () => Object.hasOwn(Reflect.get(globalThis, 'setTimeout'), 'clock');

class Answers {
  #kind;
  #count = 0;
  /** @type {Promise<void>[]} Those that have yet to come, as they were asked for. */
  #pending = [];

  /** @param {import('./types.js').Mock} kind */
  constructor(kind) {
    this.#kind = kind;
  }

  /**
   * What the next answer must wait for, if anything.
   * @param {import('./types.js').Trial} trial @param {string} request @param {string} label @param {loop.Origin} origin
   */
  wait({ latency, inOrder }, request, label, origin) {
    if (timersAreFake()) return undefined;
    const verdict = current();
    if (++this.#count === 2 && !verdict.contested.includes(this.#kind)) verdict.contested.push(this.#kind);
    if (!latency) return undefined;
    const noteArrival = noteDelay(request);
    const earlier = this.#pending.at(-1);
    /** @type {Promise<void>} */
    const arrival = new Promise((resolve) => {
      const arrive = () => {
        if (this.#pending[0] !== arrival) {
          if (inOrder) return void earlier?.then(() => loop.queueTask({ source: 'network', label }, arrive));
          verdict.overtaken = true;
        }
        this.#pending.splice(this.#pending.indexOf(arrival), 1);
        resolve(noteArrival());
      };
      const options = { label, origin, delay: latency[0], maxDelay: latency[1] };
      loop.queueTask({ source: 'network', wait: 'stated', ...options }, arrive);
    });
    this.#pending.push(arrival);
    return arrival;
  }
}

/** @param {Promise<void> | undefined} wait @param {Promise<unknown>} answer */
function after(wait, answer) {
  if (!wait) return answer;
  answer.catch(() => {});
  return wait.then(() => answer);
}

module.exports = { Answers, after };
