// The traits of the run's host. No other module asks which host it is.

/** @type {import('./traits.js').Traits} */
const traits = require(`./${require('native:loop').host}.js`);

module.exports = traits;
