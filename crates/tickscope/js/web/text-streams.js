// https://encoding.spec.whatwg.org/#interface-textdecoderstream, and its counterpart.

const { TextDecoder, TextEncoder } = require('./encoding.js');
const { defineInterface } = require('./idl.js');
const { TransformStream } = require('./transform-stream.js');

/** @param {(chunk: any, last: boolean) => { length: number }} convert Is given no chunk the last time. */
function converting(convert) {
  /** @type {(controller: any, output: { length: number }) => void} */
  const pass = (controller, output) => void (output.length && controller.enqueue(output));
  return {
    transform: (/** @type {unknown} */ chunk, /** @type {unknown} */ controller) =>
      pass(controller, convert(chunk, false)),
    flush: (/** @type {unknown} */ controller) => pass(controller, convert(undefined, true)),
  };
}

class TextDecoderStream extends TransformStream {
  encoding;

  /** @param {[label?: string, options?: object]} settings */
  constructor(...settings) {
    const decoder = new TextDecoder(...settings);
    super(converting((bytes, last) => decoder.decode(bytes, { stream: !last })));
    this.encoding = decoder.encoding;
  }
}
defineInterface(TextDecoderStream);

class TextEncoderStream extends TransformStream {
  encoding = 'utf-8';

  constructor() {
    let heldBack = '';
    super(
      converting((chunk, last) => {
        const text = last ? heldBack : `${heldBack}${chunk}`;
        // The other half of a surrogate pair may be in the next chunk.
        heldBack = !last && /[\ud800-\udbff]$/.test(text) ? text.slice(-1) : '';
        return new TextEncoder().encode(text.slice(0, text.length - heldBack.length));
      }),
    );
  }
}
defineInterface(TextEncoderStream);

module.exports = { TextDecoderStream, TextEncoderStream };
