// Slow connections, and a child's slow pipes. No byte is lost, and none overtakes another.

const { Socket } = require('node:net');
const { isHeldUntil } = require('./io.cjs');
const { callerOf, nobody, wrap } = require('./points.cjs');

/** How many bytes any system takes without making the writer wait. */
const SOCKET_BUFFER = 16 << 10;

/** @type {{ socket: Socket, hasRival: boolean } | undefined} The last write of a client. */
let unanswered;
/** @type {WeakMap<object, import('./points.cjs').Caller>} Who started the child that writes to each. */
const pipes = new WeakMap();

/** A write is promising if the next is to another socket, and comes before any reply. @param {Socket} socket */
function noteWrite(socket) {
  if (unanswered && unanswered.socket !== socket) unanswered.hasRival = true;
  const write = (unanswered = { socket, hasRival: false });
  return { isPromising: { toJSON: () => write.hasRival } };
}

/** A write ends at once, as when the system buffers it, and its bytes leave later, in their order. */
function watchWrites() {
  /** @type {WeakMap<Socket, Buffer[]>} */
  const unsent = new WeakMap();
  const { _write: send } = Socket.prototype;
  const flush = (/** @type {Socket} */ socket) => {
    const chunks = unsent.get(socket) ?? [];
    unsent.delete(socket);
    for (const chunk of socket.destroyed ? [] : chunks)
      send.call(socket, chunk, /** @type {any} */ ('buffer'), (error) => error && socket.destroy(error));
  };
  wrap(Socket.prototype, 'write', function write(real, socket, args) {
    const isClient = !socket.server && (socket.connecting || socket.remotePort !== undefined);
    // Node's own HTTP clients write for their callers.
    const callerOrNode = () => (socket.connecting ? undefined : callerOf(write)) ?? nobody('request');
    if (
      isClient &&
      isHeldUntil(callerOrNode(), 'a write to a socket', () => flush(socket), noteWrite(socket))
    )
      unsent.set(socket, unsent.get(socket) ?? []);
    return Reflect.apply(real, socket, args);
  });
  for (const name of ['_write', '_writev']) {
    wrap(Socket.prototype, name, (real, socket, args) => {
      const waiting = unsent.get(socket);
      if (!waiting) return Reflect.apply(real, socket, args);
      /** @type {{ chunk: any, encoding: any }[]} */
      const parts = name === '_write' ? [{ chunk: args[0], encoding: args[1] }] : args[0];
      const bytes = Buffer.concat(parts.map((it) => Buffer.from(it.chunk, it.encoding)));
      if (waiting.reduce((sum, it) => sum + it.length, bytes.length) > SOCKET_BUFFER)
        return (flush(socket), Reflect.apply(real, socket, args));
      waiting.push(bytes);
      return args.at(-1)();
    });
  }
  for (const name of ['_final', 'destroy'])
    wrap(Socket.prototype, name, (real, socket, args) => (flush(socket), Reflect.apply(real, socket, args)));
}

/** What a server or a child sends is held, and then comes in one piece, as the system may join it. */
function watchReplies() {
  /** @type {WeakMap<Socket, (Buffer | null)[]>} */
  const unread = new WeakMap();
  const { push } = Socket.prototype;
  const flush = (/** @type {Socket} */ socket) => {
    const chunks = unread.get(socket) ?? [];
    unread.delete(socket);
    if (chunks.length === 0 || socket.destroyed) return;
    push.call(socket, Buffer.concat(chunks.filter((it) => it !== null)));
    if (chunks.includes(null)) push.call(socket, null);
  };
  wrap(Socket.prototype, 'push', (real, socket, args) => {
    const [chunk] = args;
    if (unread.has(socket)) return Boolean(unread.get(socket)?.push(chunk && Buffer.from(chunk)));
    const [starter, isClient] = [pipes.get(socket), !socket.server && socket.remotePort !== undefined];
    if (!Buffer.isBuffer(chunk) || !(starter || isClient)) return Reflect.apply(real, socket, args);
    if (unanswered?.socket === socket) unanswered = undefined;
    const label = starter ? 'the output of a child process' : 'data from a server';
    if (!isHeldUntil(starter ?? nobody('reply'), label, () => flush(socket)))
      return Reflect.apply(real, socket, args);
    unread.set(socket, [Buffer.from(chunk)]);
    return true;
  });
  // An error, such as a reset, comes only after the bytes that went before it.
  wrap(Socket.prototype, 'destroy', (real, socket, args) => {
    if (args[0]?.syscall) flush(socket);
    return Reflect.apply(real, socket, args);
  });
}

/** @param {import('node:child_process').ChildProcess} child @param {import('./points.cjs').Caller} caller */
function watchOutput({ stdout, stderr }, caller) {
  for (const pipe of [stdout, stderr]) if (pipe) pipes.set(pipe, { ...caller, place: 'output' });
}

function watchSockets() {
  watchWrites();
  watchReplies();
}

module.exports = { watchOutput, watchSockets };
