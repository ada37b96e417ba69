const EVENTS = ['data', 'end', 'readable', 'drain', 'finish', 'close', 'error', 'pause', 'resume', 'open', 'ready'];
const DEPTH = 40;

/**
 * Runs each case in a task of its own, and prints what it notes with the moment: `t3` is the third round of
 * `nextTick` callbacks, `m2` the second turn of microtasks after those, `+` later in the task, and `later` another task.
 */
async function measure(cases) {
  for (const [name, start] of Object.entries(cases)) {
    const seen = [];
    let when = 'now';
    const note = (what) => void seen.push(`${what}@${when}`);
    const count = (prefix, queue, step) =>
      queue(() => {
        when = step < DEPTH ? prefix + step : '+';
        if (step < DEPTH) count(prefix, queue, step + 1);
      });
    /** Notes a stream's events without listening to them, since a listener can change what it does. */
    const watch = (stream, label = '') => {
      const { emit } = stream;
      stream.emit = function (event, ...args) {
        if (EVENTS.includes(event)) note(label + event + (/data|error/.test(event) ? `(${args[0].code ?? args[0]})` : ''));
        return emit.call(this, event, ...args);
      };
      return stream;
    };
    await new Promise((resolve) =>
      setTimeout(() => {
        count('t', process.nextTick, 1);
        count('m', queueMicrotask, 1);
        setImmediate(() => (when = 'later'));
        start(note, watch);
        setTimeout(resolve, 60);
      }),
    );
    console.log(`${name}: ${seen.join(' ')}`);
  }
}

module.exports = { measure };
