// The buffer of a readable stream, and when it is filled and emptied.

const { nodeStreams: traits } = require('../hosts/profile.js');
const { nextTick } = require('../node/async-context.js');
const { outOfRange } = require('../node/errors.js');
const { Side, fail, isDuplex } = require('./base.js');
const { streamError } = require('./errors.js');

const LARGEST_READ = 2 ** 30;

class ReadSide extends Side {
  /** @type {any[]} */
  buffer = [];
  /** @type {any[]} */
  pipes = [];
  /** The destinations that are full. */
  awaitingDrain = new Set();
  /** @type {boolean | null} */
  flowing = null;
  /** @type {boolean | undefined} What the program last asked for. */
  paused;
  /** @type {import('../node/string-decoder.js').StringDecoder | undefined} */
  decoder;
  ended = false;
  endEmitted = false;
  dataEmitted = false;
  reading = false;
  needReadable = false;
  emittedReadable = false;
  readableListening = false;
  resumeScheduled = false;
  /** It ended before anyone listened, and a `readable` listener is yet to hear of that. */
  owesReadable = false;
  #readingMore = false;
  #stream;

  /** @param {any} stream @param {any} options */
  constructor(stream, options) {
    super(options, 'readable', isDuplex(stream));
    this.#stream = stream;
  }

  get encoding() {
    return this.decoder?.encoding ?? null;
  }

  onConstructed() {
    if (this.needReadable) this.#readMoreSoon();
  }

  /** @param {any} chunk Null for the end. @param {boolean} atFront */
  add(chunk, atFront) {
    const isEmpty = chunk !== null && !this.objectMode && !chunk?.length;
    if (chunk === null || !atFront) this.reading = false;
    if (chunk === null) this.#end();
    else if (isEmpty) {
      if (!atFront) this.#readMoreSoon();
    } else if (atFront && this.endEmitted)
      fail(this.#stream, streamError('ERR_STREAM_UNSHIFT_AFTER_END_EVENT'));
    else if (!atFront && this.ended) fail(this.#stream, streamError('ERR_STREAM_PUSH_AFTER_EOF'));
    else if (this.destroyed || this.errored) return false;
    else this.#accept(chunk, atFront);
    return !this.ended && this.hasRoom;
  }

  /** @param {number} wanted NaN for whatever there is. */
  read(wanted) {
    if (wanted > LARGEST_READ && wanted > this.highWaterMark) throw outOfRange('size', '<= 1GiB', wanted);
    if (wanted > this.highWaterMark) this.highWaterMark = 2 ** Math.ceil(Math.log2(wanted));
    if (wanted !== 0) this.emittedReadable = false;
    const isSpent = () => this.ended && this.length === 0;
    if (wanted === 0 && this.needReadable && (!this.hasRoom || this.ended)) {
      if (isSpent()) this.#announceEnd();
      else this.announceReadable();
      return null;
    }
    let size = this.#available(wanted);
    if (size === 0 && this.ended) {
      if (isSpent()) this.#announceEnd();
      return null;
    }
    const runsLow = this.needReadable || this.length === 0 || this.length - size < this.highWaterMark;
    if (runsLow && this.constructed && !(this.reading || this.ended || this.destroyed || this.errored)) {
      this.#fill();
      if (!this.reading) size = this.#available(wanted);
    }
    const chunk = size > 0 && this.length > 0 ? this.#take(size) : null;
    if ((chunk === null && this.length <= this.highWaterMark) || (this.length === 0 && !this.ended))
      this.needReadable = true;
    if (isSpent() && wanted !== (chunk === null ? 0 : size)) this.#announceEnd();
    if (chunk !== null && !this.errorEmitted && !this.closeEmitted) this.#emitData(chunk);
    return chunk;
  }

  announceReadable() {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    nextTick(() => this.#emitReadable());
  }

  resumeSoon() {
    if (this.resumeScheduled) return;
    this.resumeScheduled = true;
    nextTick(() => {
      if (!this.reading) this.#stream.read(0);
      this.resumeScheduled = false;
      this.#stream.emit('resume');
      this.#flow();
      if (this.flowing && !this.reading) this.#stream.read(0);
    });
  }

  /** @param {any} chunk @param {boolean} atFront */
  #accept(chunk, atFront) {
    if (this.flowing && !this.sync && this.length === 0 && this.#stream.listenerCount('data')) {
      this.awaitingDrain.clear();
      this.#emitData(chunk);
    } else {
      this.length += this.sizeOf(chunk);
      this.buffer[atFront ? 'unshift' : 'push'](chunk);
      if (this.needReadable) this.announceReadable();
    }
    this.#readMoreSoon();
  }

  #end() {
    if (this.ended) return;
    const rest = this.decoder?.end();
    if (rest) {
      this.buffer.push(rest);
      this.length += this.sizeOf(rest);
    }
    this.ended = true;
    const isAwaited = this.flowing || this.needReadable || this.#stream.listenerCount('readable');
    this.owesReadable = this.sync && !isAwaited && !!traits?.skipsIdleTicks;
    if (this.sync) return this.owesReadable ? undefined : this.announceReadable();
    this.needReadable = false;
    this.emittedReadable = true;
    this.#emitReadable();
  }

  /** @param {number} wanted @returns {number} */
  #available(wanted) {
    if (wanted <= 0 || (this.length === 0 && this.ended)) return 0;
    if (this.objectMode) return 1;
    const oneAtATime = this.flowing || (traits?.readsOneChunk && !this.decoder);
    if (Number.isNaN(wanted)) return oneAtATime && this.length ? this.buffer[0].length : this.length;
    if (wanted <= this.length) return wanted;
    return this.ended ? this.length : 0;
  }

  #fill() {
    this.reading = this.sync = true;
    if (this.length === 0) this.needReadable = true;
    try {
      this.#stream._read(this.highWaterMark);
    } catch (error) {
      fail(this.#stream, error);
    }
    this.sync = false;
  }

  /** @param {number} size */
  #take(size) {
    this.length -= size;
    this.awaitingDrain.clear();
    return this.objectMode ? this.buffer.shift() : require('./chunks.js').takeFrom(this.buffer, size);
  }

  /** @param {unknown} chunk */
  #emitData(chunk) {
    this.dataEmitted = true;
    this.#stream.emit('data', chunk);
  }

  #emitReadable() {
    if (!this.destroyed && !this.errored && (this.length || this.ended)) {
      this.#stream.emit('readable');
      this.emittedReadable = false;
    }
    if (!this.flowing && !this.ended && this.length <= this.highWaterMark) this.needReadable = true;
    this.#flow();
  }

  #flow() {
    while (this.flowing && this.#stream.read() !== null);
  }

  #readMoreSoon() {
    if (this.#readingMore || !this.constructed || (traits?.skipsIdleTicks && this.reading)) return;
    this.#readingMore = true;
    nextTick(() => {
      const wantsMore = () => this.length < this.highWaterMark || (this.flowing && this.length === 0);
      for (
        let before = -1;
        before !== this.length && !this.reading && !this.ended && wantsMore();
        this.#stream.read(0)
      )
        before = this.length;
      this.#readingMore = false;
    });
  }

  #announceEnd() {
    if (this.endEmitted) return;
    const stream = this.#stream;
    nextTick(() => {
      if (this.errored || this.closeEmitted || this.endEmitted || this.length) return;
      this.endEmitted = true;
      stream.emit('end');
      const other = stream._writableState;
      if (stream.writable && stream.allowHalfOpen === false)
        nextTick(() => stream.writable && !other.ended && stream.end());
      else if (this.autoDestroy && (!other || (other.autoDestroy && other.finished))) stream.destroy();
    });
  }
}

module.exports = { ReadSide };
