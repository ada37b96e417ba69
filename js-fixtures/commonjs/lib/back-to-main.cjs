const main = require('../cycle.cjs');
console.log('now', Object.keys(main).join());
setImmediate(() => console.log('later', Object.keys(main).join(), require.main.loaded));
