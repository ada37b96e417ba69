// In a cycle, `require` gives what the other file has exported so far.
exports.early = true;
require('./lib/back-to-main.cjs');
exports.late = true;
console.log('main', module.loaded, module.children.length);
