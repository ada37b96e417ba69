// Tells when the page has dealt with an event, and waits only for another.

const { wrap } = require('./clock.js');
const { isUnderWay } = require('./input.js');
const { realNow, reportBlocked } = require('./report.js');
const { fireTimer, hasShortWork, holdTimers, native, pendingTimers } = require('./timers.js');

/** A page that animates or spins is never idle. */
const [MOST_FRAMES, LONGEST_TASKS_MS, LONGEST_DATABASE_MS] = [6, 1000, 5000];
const MOST_TIMERS_RUN = 1000;
const NativePromise = Promise;
const scheduler = Reflect.get(globalThis, 'scheduler');
const postTask = scheduler?.postTask.bind(scheduler);

let databaseWork = 0;
let hasOtherThreads = false;

/** @type {(begin: (done: () => void) => void) => Promise<void>} */
const waitFor = (begin) =>
  new NativePromise((resolve) => {
    const limit = native.setTimeout(resolve, LONGEST_TASKS_MS);
    begin(() => (native.clearTimeout(limit), resolve()));
  });
/** A background task runs only when no other is ready. */
const otherTasks = () => waitFor((done) => postTask(done, { priority: 'background' }));
const frame = () =>
  waitFor((done) => (document.hidden ? native.setTimeout(done) : native.requestAnimationFrame(done)));

/** @type {(owner: any, name: string, hear: (result: any, args: any[], self: any) => void) => void} */
function afterCall(owner, name, hear) {
  const target = owner?.[name];
  if (!target) return;
  owner[name] = new Proxy(target, {
    apply(_, self, args) {
      const result = Reflect.apply(target, self, args);
      return (hear(result, args, self), result);
    },
    construct(_, args, derived) {
      const result = Reflect.construct(target, args, derived);
      return (hear(result, args, undefined), result);
    },
  });
}

/** @type {(types: string[]) => (target: EventTarget) => void} */
const countUntil = (types) => (target) => {
  let isOpen = true;
  const close = () => {
    if (isOpen) databaseWork--;
    isOpen = false;
  };
  databaseWork++;
  for (const type of types) target.addEventListener(type, close);
};

function watchWork() {
  afterCall(IDBFactory.prototype, 'open', countUntil(['success', 'error', 'blocked']));
  afterCall(IDBDatabase.prototype, 'transaction', countUntil(['complete', 'abort']));
  const noteThread = () => (hasOtherThreads = true);
  for (const name of ['open', 'Worker', 'SharedWorker']) afterCall(globalThis, name, noteThread);
  afterCall(globalThis.ServiceWorkerContainer?.prototype, 'register', noteThread);

  const { prototype } = XMLHttpRequest;
  const { send } = prototype;
  const synchronous = new WeakSet();
  afterCall(prototype, 'open', (_, args, self) => args.length > 2 && !args[2] && synchronous.add(self));
  prototype.send = wrap(send, (args, self) => {
    if (!synchronous.delete(self)) return Reflect.apply(send, self, args);
    reportBlocked(true);
    try {
      return Reflect.apply(send, self, args);
    } finally {
      reportBlocked(false);
    }
  });
}

/** `Idle` of `src/probe.rs`. It takes one frame at least, so that observers of sizes have their turn. */
async function idle() {
  const deadline = realNow() + LONGEST_DATABASE_MS;
  for (let frames = 1; ; frames++) {
    await otherTasks();
    await frame();
    await otherTasks();
    if (!(hasShortWork() && frames < MOST_FRAMES) && !(databaseWork > 0 && realNow() < deadline)) break;
  }
  return { timers: pendingTimers(), hasOtherThreads, isAnimating: document.getAnimations().some(isUnderWay) };
}

/** Fires the timers that are left, in order, without waiting for them. Gives whether there were any. */
async function runTimers() {
  holdTimers();
  let count = 0;
  for (const deadline = realNow() + 5000; count < MOST_TIMERS_RUN && realNow() < deadline; count++) {
    const [next] = pendingTimers().sort((a, b) => a.remainingMs - b.remainingMs);
    if (!next) break;
    fireTimer(next.key);
    await waitFor((done) => native.setTimeout(done));
    if (hasShortWork() || databaseWork > 0) await idle();
  }
  return count > 0;
}

module.exports = { idle, runTimers, watchWork };
