// Test helpers make a stream of a plain object by copying a prototype, which gives the methods and no getter.
// in: node20
const { Readable, Writable } = require('node:stream');

const copy = Object.assign({}, Readable.prototype, Writable.prototype);
console.log(typeof copy.push, typeof copy.cork, 'readableAborted' in copy, 'destroyed' in copy);
