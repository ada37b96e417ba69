// Runs a workload on Node, with a document from jsdom.
const { resolve } = require('node:path');
// @ts-expect-error jsdom ships no types.
const { JSDOM } = require('jsdom');

Object.assign(globalThis, { document: new JSDOM().window.document });
require(resolve(process.argv[2]));
