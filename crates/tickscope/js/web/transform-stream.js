// https://streams.spec.whatwg.org/#ts

const { INTERNAL, checkInternal, defineInterface } = require('./idl.js');
const { streamFrom } = require('./readable-stream.js');
const { toAlgorithm, toStrategy } = require('./stream-algorithms.js');
const { Transformer } = require('./stream-transformer.js');
const { WritableStream } = require('./writable-stream.js');

class TransformStream {
  #readable;
  #writable;

  /**
   * @param {any} [underlying]
   * @param {unknown} [writableStrategy]
   * @param {unknown} [readableStrategy]
   */
  constructor(underlying = undefined, writableStrategy = undefined, readableStrategy = undefined) {
    if (underlying === null) throw new TypeError('The transformer must be an object.');
    const [writableWith, readableWith] = [toStrategy(writableStrategy), toStrategy(readableStrategy)];
    const [cancel, flush] = [toAlgorithm(underlying, 'cancel'), toAlgorithm(underlying, 'flush')];
    const [readableType, start] = [underlying?.readableType, underlying?.start];
    const transform = toAlgorithm(underlying, 'transform', (/** @type {unknown} */ chunk) =>
      transformer.enqueue(chunk),
    );
    if (underlying?.writableType !== undefined || readableType !== undefined)
      throw new RangeError('A transform stream has no type.');

    const transformer = new Transformer(writableWith(1), readableWith(0));
    const controller = new TransformStreamDefaultController(INTERNAL, transformer);
    this.#readable = streamFrom(transformer.source);
    this.#writable = new WritableStream(INTERNAL, transformer.sink);
    transformer.start(
      { transform: (chunk) => transform(chunk, controller), flush: () => flush(controller), cancel },
      () => (start === undefined ? undefined : Reflect.apply(start, underlying, [controller])),
    );
  }

  get readable() {
    return this.#readable;
  }
  get writable() {
    return this.#writable;
  }
}
defineInterface(TransformStream);

class TransformStreamDefaultController {
  #transformer;

  /**
   * @param {unknown} key
   * @param {InstanceType<typeof Transformer>} transformer
   */
  constructor(key, transformer) {
    checkInternal(key);
    this.#transformer = transformer;
  }

  get desiredSize() {
    return this.#transformer.source.desiredSize;
  }
  enqueue(chunk = undefined) {
    this.#transformer.enqueue(chunk);
  }
  error(reason = undefined) {
    this.#transformer.error(reason);
  }
  terminate() {
    this.#transformer.terminate();
  }
}
defineInterface(TransformStreamDefaultController);

module.exports = { TransformStream, TransformStreamDefaultController };
