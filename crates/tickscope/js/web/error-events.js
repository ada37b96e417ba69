const { eventClass, member } = require('./event-class.js');

const ErrorEvent = eventClass('ErrorEvent', {
  colno: member.number,
  error: member.any,
  filename: member.string,
  lineno: member.number,
  message: member.string,
});

const PromiseRejectionEvent = eventClass('PromiseRejectionEvent', {
  promise(value) {
    if (Object(value) !== value) throw new TypeError("A PromiseRejectionEvent needs a 'promise'.");
    return value;
  },
  reason: member.any,
});

module.exports = { ErrorEvent, PromiseRejectionEvent };
