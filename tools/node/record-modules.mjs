// Writes what the running Node's built-in modules export, as `crates/tickscope/js/node/recorded.js` reads it.
// usage: node tools/node/record-modules.mjs

import { writeFileSync } from 'node:fs';
import { builtinModules, createRequire } from 'node:module';

const require = createRequire(import.meta.url);
/** These describe the process that runs this, or hook into it as they load. */
const LEFT_OUT = /^(_|node:|console$|domain$|process$|repl$|sys$|wasi$)/;
/** These describe the machine, or what tickscope supplies itself. */
const LEFT_OUT_KEYS = /^(_|globalPaths$|builtinModules$)/;
/** Longer data, such as the root certificates, is an absent object. */
const LONGEST_VALUE = 12000;

/** @type {(value: unknown) => boolean} */
function isData(value) {
  if (value === null || ['string', 'boolean'].includes(typeof value) || Number.isFinite(value)) return true;
  const isPlain =
    typeof value === 'object' &&
    [null, Object.prototype, Array.prototype].includes(Object.getPrototypeOf(value));
  return (
    isPlain &&
    Object.values(/** @type {object} */ (value)).every((it) => typeof it === 'number' || isData(it))
  );
}

/** @param {string} name */
function surfaceOf(name) {
  const exports = require(`node:${name}`);
  /** @type {{ functions: string[], values: Record<string, unknown>, objects: Record<string, string[]> }} */
  const surface = { functions: [], values: {}, objects: {} };
  // zlib's constants are also its own properties, though hidden.
  const keys = name === 'zlib' ? Object.getOwnPropertyNames(exports) : Object.keys(exports);
  for (const key of keys.filter((it) => !LEFT_OUT_KEYS.test(it)).sort()) {
    const value = exports[key];
    if (typeof value === 'function') surface.functions.push(key);
    else if (isData(value) && JSON.stringify(value).length <= LONGEST_VALUE) surface.values[key] = value;
    else if (typeof value === 'object')
      surface.objects[key] = Object.keys(value).filter((it) => typeof value[it] === 'function');
  }
  return surface;
}

process.removeAllListeners('warning');
const major = process.versions.node.split('.')[0];
const lines = builtinModules
  .filter((name) => !LEFT_OUT.test(name))
  .map((name) => `  '${name}': String.raw\`${JSON.stringify(surfaceOf(name))}\`,\n`);
const text = `// Generated from Node ${major} by tools/node/record-modules.mjs.\n\nmodule.exports = {\n${lines.join('')}};\n`;
writeFileSync(new URL(`../../crates/tickscope/js/hosts/node${major}-modules.js`, import.meta.url), text);
