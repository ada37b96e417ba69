const loop = require('native:loop');
const { resolveUrl } = require('./resources.js');

/**
 * https://html.spec.whatwg.org/#import-maps
 * UNSUPPORTED: `scopes` and `integrity`.
 * @param {string} json
 */
function addImportMap(json) {
  try {
    const imports = Object.entries(JSON.parse(json).imports ?? {});
    loop.addImportMap(
      imports.map(([specifier, address]) => [specifier, resolveUrl(`${address}`) ?? `${address}`]),
    );
  } catch (error) {
    loop.reportException(
      new SyntaxError(`Failed to parse import map: ${/** @type {Error} */ (error).message}`),
    );
  }
}

module.exports = { addImportMap };
