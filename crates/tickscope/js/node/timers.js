// `node:timers`, whose functions are also globals.

const handles = require('./timer-handles.js');

const { setDeadline: _, ...timers } = handles;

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
