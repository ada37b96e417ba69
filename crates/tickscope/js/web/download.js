const { joinBytes } = require('./bytes.js');

/** A body that is still coming. What nobody has taken piles up, and is then taken as one piece. */
class Download {
  /** @type {'coming' | 'ended' | 'broken'} */
  state = 'coming';
  /** @type {(() => void) | undefined} Called in the network's task, when more has come or the state has changed. */
  onChange;
  /** @type {Uint8Array[]} */
  #pieces = [];

  /** @param {() => void} cancel */
  constructor(cancel) {
    this.cancel = cancel;
  }

  /** @type {(piece: ArrayBuffer | null, isLast: boolean) => void} Null when the connection broke. */
  receive(piece, isLast) {
    if (piece?.byteLength) this.#pieces.push(new Uint8Array(piece));
    if (isLast) this.state = piece ? 'ended' : 'broken';
    this.onChange?.();
  }

  get isEmpty() {
    return this.#pieces.length === 0;
  }

  /** Undefined if nothing new has come. */
  take() {
    return this.isEmpty ? undefined : new Uint8Array(joinBytes(this.#pieces.splice(0)));
  }
}

module.exports = { Download };
