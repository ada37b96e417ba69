// https://nodejs.org/docs/latest-v20.x/api/webstreams.html#utility-consumers

const { Buffer } = require('../node/buffer.js');
const { Blob } = require('../web/blob.js');
const { TextDecoder } = require('../web/encoding.js');

/** @typedef {AsyncIterable<any>} Chunks */

/** @param {Chunks} stream */
async function blob(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return new Blob(chunks);
}

/** @param {Chunks} stream */
async function text(stream) {
  const decoder = new TextDecoder();
  let whole = '';
  for await (const chunk of stream)
    whole += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  return whole + decoder.decode();
}

const arrayBuffer = async (/** @type {Chunks} */ stream) => (await blob(stream)).arrayBuffer();
const buffer = async (/** @type {Chunks} */ stream) => Buffer.from(await arrayBuffer(stream));
const json = async (/** @type {Chunks} */ stream) => JSON.parse(await text(stream));

module.exports = { arrayBuffer, blob, buffer, json, text };
