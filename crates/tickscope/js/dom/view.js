// The state of the window. `viewport.js` changes it.

const [width, height] = require('native:dom').windowSize();

const view = { width, height, hidden: false };

module.exports = { view };
