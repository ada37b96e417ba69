// What the real Node's built-in modules export, as `tools/node/record-modules.mjs` found it.

/**
 * @typedef {object} Surface
 * @property {string[]} functions
 * @property {Record<string, any>} values Constants, and other plain data.
 * @property {Record<string, string[]>} objects The methods of each other object.
 */

/** @type {Record<string, string | undefined>} Each is a Surface in JSON, so that only those in use are parsed. */
const modules = require(`../hosts/${require('../hosts/profile.js').node?.modules ?? 'node20-modules.js'}`);

/** @type {(name: string) => Surface} */
const surfaceOf = (name) => JSON.parse(modules[name] ?? '{ "functions": [], "values": {}, "objects": {} }');

module.exports = {
  names: Object.keys(modules),
  recorded: (/** @type {string} */ name) => surfaceOf(name).values,
  surfaceOf,
};
