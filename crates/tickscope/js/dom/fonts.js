// `document.fonts`: https://drafts.csswg.org/css-font-loading/#FontFaceSet-interface
// Nothing is laid out, so no font is ever needed, and the set stays empty.

const { EventTarget } = require('../web/event-target.js');
const { singleton } = require('../web/idl.js');

/** @type {Promise<object> | undefined} */
let ready;

const [FontFaceSet, fonts] = singleton(
  'FontFaceSet',
  {
    size: 0,
    status: 'loaded',
    /** @returns {Promise<object>} */
    get ready() {
      return (ready ??= Promise.resolve(this));
    },
    check: () => true,
    load: () => Promise.resolve([]),
    forEach() {},
  },
  EventTarget,
);
FontFaceSet.prototype[Symbol.iterator] = () => [].values();

module.exports = { FontFaceSet, fonts };
