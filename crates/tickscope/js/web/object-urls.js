// https://w3c.github.io/FileAPI/#BlobURLStore

const loop = require('native:loop');
const { hasWindow } = require('../hosts/profile.js');
const { address } = require('./address.js');
const { Blob, bytesOf } = require('./blob.js');
const { crypto } = require('./crypto.js');

/** @type {Map<string, { type: string, bytes: ArrayBuffer }>} Every agent sees them. */
const blobs = loop.shared('blob URLs', new Map());

/** @param {unknown} blob */
function create(blob) {
  if (!(blob instanceof Blob)) throw new TypeError("The value is not of type 'Blob'.");
  const url = `blob:${hasWindow ? `${address.origin}/` : 'nodedata:'}${crypto.randomUUID()}`;
  blobs.set(url, { type: blob.type, bytes: bytesOf(blob) });
  return url;
}

/** @type {(url: string) => [type: string, body: ArrayBuffer] | null} */
function read(url) {
  const blob = blobs.get(url.split('#')[0]);
  return blob ? [blob.type, new Uint8Array(new Uint8Array(blob.bytes)).buffer] : null;
}

/** @param {string} url */
const revoke = (url) => blobs.delete(url);

module.exports = { create, read, revoke };
