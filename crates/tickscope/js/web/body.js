// Reading the body of a request or a response: https://fetch.spec.whatwg.org/#body-mixin

const loop = require('native:loop');
const { body: traits } = require('../hosts/profile.js');
const { later } = require('./later.js');
const { utf8Text } = require('./bytes.js');

/**
 * @typedef {object} Body
 * @property {[string, string][]} headerList
 * @property {import('./headers.js').Headers} [headers] A view of `headerList`, made when first asked for.
 * @property {import('./headers.js').Guard} [guard] A fetched response has none, and is immutable.
 * @property {ArrayBuffer | null} bytes
 * @property {any} [stream] Once there is one, the body is read from it and not from `bytes`.
 * @property {boolean} [isBlob]
 * @property {boolean} [used]
 * @property {boolean} [teed]
 * @property {boolean} [isCopy] A copy gets its bytes just after the original.
 * @property {number} [arrived] When the response came, if it was fetched.
 * @property {import('./abort.js').AbortSignal} [fetchSignal] Aborts the reading too.
 */

/** A copy's wait as a multiple of the original's, so that it ends second. Measured by `web/fetch-stages.mjs`. */
const COPY_LAG = 1.1;

/** @type {Record<string, (bytes: ArrayBuffer, headerList: [string, string][]) => unknown>} */
const READERS = {
  arrayBuffer: (bytes) => bytes.slice(0),
  blob(bytes, headerList) {
    const { mimeTypeOf, serialize } = require('./mime.js');
    return new (require('./blob.js').Blob)([bytes], { type: serialize(mimeTypeOf(headerList)) });
  },
  bytes: (bytes) => new Uint8Array(bytes.slice(0)),
  formData: (bytes, headerList) =>
    require('./multipart.js').decodeForm(bytes, require('./mime.js').mimeTypeOf(headerList)),
  json: (bytes) => JSON.parse(utf8Text(bytes)),
  text: utf8Text,
};

/**
 * https://fetch.spec.whatwg.org/#concept-body-consume-body
 * @param {Body} body
 * @param {string} format
 */
function read(body, format) {
  return new Promise((resolve, reject) => {
    if (isUnusable(body)) throw new TypeError(`Failed to execute '${format}': body stream already read`);
    const signal = body.fetchSignal;
    signal?.throwIfAborted();
    const ignoreAbort = signal && require('./abort.js').whenAborted(signal, reject);
    /** @param {ArrayBuffer} bytes */
    const finish = (bytes) => {
      ignoreAbort?.();
      try {
        resolve(READERS[format](bytes, body.headerList));
      } catch (error) {
        reject(error);
      }
    };
    const label = `read the body: ${format}()`;
    const { bytes, stream } = body;
    if (stream) {
      return require('./body-stream.js').readAll(
        stream,
        (all) => later(label, traits.streamed, () => finish(all)),
        reject,
      );
    }
    body.used = !!bytes;
    later(label, waitFor(body), () => finish(bytes ?? new ArrayBuffer(0)));
  });
}

/**
 * @param {Body} body
 * @returns {import('./later.js').Wait}
 */
function waitFor({ bytes, teed, isCopy, isBlob, arrived }) {
  if (!bytes) return traits.none;
  if (isBlob && traits.ofBlob) return traits.ofBlob;
  const usual = arrived === undefined ? traits.inMemory : traits.fetched;
  if (usual.ticks !== undefined) return teed ? traits.cloned : usual;
  const justArrived = arrived !== undefined && loop.now() < arrived + traits.lag;
  const delay = justArrived ? traits.lag : (usual.delay ?? 0);
  return { ...usual, delay: isCopy ? delay * COPY_LAG : delay };
}

/** @param {[string, string][]} headerList */
const contentTypeOf = (headerList) => headerList.find(([name]) => name.toLowerCase() === 'content-type')?.[1];

/** @param {Partial<Body>} body */
const isUsed = (body) => (body.stream ? require('./body-stream.js').isDisturbed(body.stream) : !!body.used);

/** @param {Partial<Body>} body */
const isUnusable = (body) => isUsed(body) || !!body.stream?.locked;

/** @param {Body} body */
function headersOf(body) {
  return (body.headers ??= require('./headers.js').viewOf(body.headerList, body.guard ?? 'immutable'));
}

/** @param {Body} body */
function streamOf(body) {
  if (body.bytes && !body.stream) {
    const wait = waitFor(body);
    body.stream = require('./body-stream.js').toStream(
      body,
      wait.delay ? wait : { ticks: 0 },
      traits.streamEnd,
    );
  }
  return body.stream ?? null;
}

/**
 * @template {Body} State
 * @param {State} body
 * @param {string} owner
 * @returns {State}
 */
function cloneBody(body, owner) {
  if (isUnusable(body))
    throw new TypeError(`Failed to execute 'clone' on '${owner}': ${owner} body is already used`);
  body.teed = true;
  const copy = { ...body, isCopy: true, headers: undefined, headerList: [...body.headerList] };
  if (body.stream) [body.stream, copy.stream] = require('./body-stream.js').teeBytes(body.stream);
  return copy;
}

/**
 * Gives one request's body to another, and leaves the first used.
 * @param {Body} from
 * @param {Body} to
 */
function moveBody(from, to) {
  if (isUnusable(from)) throw new TypeError('The Request has already been used.');
  to.bytes = from.bytes;
  from.used = true;
  if (!from.stream) return;
  const heir = require('./body-stream.js').takeOver(from.stream);
  if (!from.bytes) to.stream = heir;
}

module.exports = { read, contentTypeOf, isUsed, isUnusable, headersOf, streamOf, cloneBody, moveBody };
