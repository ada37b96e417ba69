// `node:timers`, whose functions are also globals.

const { setDeadline: _, ...timers } = require('./timer-handles.js');

const PROMISIFY = Symbol.for('nodejs.util.promisify.custom');

const promises = () => require('./timer-promises.js');
Object.defineProperty(timers.setTimeout, PROMISIFY, { get: () => promises().setTimeout });
Object.defineProperty(timers.setImmediate, PROMISIFY, { get: () => promises().setImmediate });

module.exports = {
  ...timers,
  get promises() {
    return promises();
  },
};
