// The globals that no module supplies.

const { absentGlobal } = require('./absent-objects.js');

module.exports = new Proxy({}, { get: (_, name) => absentGlobal(String(name)) });
