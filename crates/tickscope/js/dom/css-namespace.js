// https://drafts.csswg.org/cssom/#namespacedef-css

const { host } = require('native:loop');
const { checkArguments } = require('../web/idl.js');

const CSS = {
  /** @param {unknown} name https://drafts.csswg.org/cssom/#serialize-an-identifier */
  escape(name) {
    checkArguments(arguments.length, 1, 'escape');
    return `${name}`.replace(/^-$|^-?\d|[^\w\u0080-\uffff-]/g, (found) => {
      const code = found.charCodeAt(found.length - 1);
      if (!code) return '\ufffd';
      return code < 0x20 || code === 0x7f || /\d/.test(found)
        ? `${found.slice(0, -1)}\\${code.toString(16)} `
        : `\\${found}`;
    });
  },

  /** @param {{ name: string, initialValue?: string }} definition DEVIATION: it is inherited, whatever that says. */
  registerProperty({ name, initialValue }) {
    require('./specified-style.js').INITIAL[name] = initialValue;
  },

  /** @type {(condition: unknown, value?: unknown) => boolean} */
  supports(condition, value = undefined) {
    if (value !== undefined) return require('./properties.js').isSupported(`${condition}`, `${value}`.trim());
    return require('./conditions.js').supports(`(${condition})`);
  },
};
if (host === 'chromium') require('../web/absent-objects.js').completeNamespace('CSS', CSS);

module.exports = { CSS };
