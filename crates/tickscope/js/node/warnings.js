const loop = require('native:loop');
const { process } = require('./process-object.js');

/**
 * https://nodejs.org/docs/latest-v20.x/api/process.html#processemitwarningwarning-options
 * @param {any} warning
 * @param {string | { type?: string, code?: string, detail?: string }} [type]
 * @param {string} [code]
 */
function emitWarning(warning, type, code) {
  if (typeof warning === 'string') {
    const { type: name = 'Warning', ...fields } =
      typeof type === 'object' ? type : { type, ...(code && { code }) };
    warning = Object.assign(new Error(warning), { name }, fields);
  }
  loop.nextTick(() => {
    const prefix = warning.code ? `[${warning.code}] ` : '';
    loop.print(
      'stderr',
      `(node:${process.pid}) ${prefix}${warning}${warning.detail ? `\n${warning.detail}` : ''}`,
    );
    process.emit?.('warning', warning);
  }, []);
}

module.exports = { emitWarning };
