const { eventClass, member } = require('./event-class.js');
const { defineHandlers } = require('./event-handlers.js');
const { EventTarget, fire, listenersOf } = require('./event-target.js');
const { checkInternal, defineInterface } = require('./idl.js');

const ProgressEvent = eventClass('ProgressEvent', {
  lengthComputable: member.boolean,
  loaded: member.number,
  total: member.number,
});

class XMLHttpRequestEventTarget extends EventTarget {
  /** @param {unknown} key */
  constructor(key) {
    checkInternal(key);
    super();
  }
}
defineInterface(XMLHttpRequestEventTarget);
defineHandlers(XMLHttpRequestEventTarget.prototype, [
  'abort',
  'error',
  'load',
  'loadend',
  'loadstart',
  'progress',
  'timeout',
]);

class XMLHttpRequestUpload extends XMLHttpRequestEventTarget {}
defineInterface(XMLHttpRequestUpload);

/**
 * @param {object} target
 * @param {string} type
 */
function fireProgress(target, type, loaded = 0, total = loaded) {
  if (!listenersOf(target, type).length) return;
  fire(target, new ProgressEvent(type, { lengthComputable: total > 0, loaded, total }));
}

module.exports = { ProgressEvent, XMLHttpRequestEventTarget, XMLHttpRequestUpload, fireProgress };
