const { deserialize } = require('./deserialize.js');
const { checkArguments, toDictionary } = require('./idl.js');
const { serialize } = require('./serialize.js');

/**
 * https://html.spec.whatwg.org/#dom-structuredclone
 * @param {unknown} value
 * @param {object} [options]
 */
function structuredClone(value, options = undefined) {
  checkArguments(arguments.length, 1, 'structuredClone');
  const { transfer } = toDictionary(options);
  if (transfer === undefined) return deserialize(serialize(value));
  const { pack, unpack } = require('./message-channel.js');
  return unpack(pack(value, require('./message.js').toTransferList({ transfer }))).data;
}

/** @global structuredClone */
module.exports = { structuredClone };
