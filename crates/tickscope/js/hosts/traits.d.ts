// Where hosts differ. Each file beside this one gives one host's values, and `profile.js` picks the run's.
// "Measured by" names the fixture, under `js-fixtures/`, whose recordings fix a value. Times are in milliseconds,
// and ticks are turns of the microtask queue.

import type { TaskSource } from 'native:loop';
import type { Wait } from '../web/later.js';

export interface Traits {
  /** There is a page: the global object is an event target, and URLs resolve against its address. */
  hasWindow: boolean;
  identity: { userAgent: string; vendor: string };
  /** An ES module compiled to CommonJS gives its `default` to an importer, as in a bundler. */
  unwrapsCompiledModules: boolean;
  /** The hour that `en-US` shows for midnight without `hour12`. Measured by `web/locale.mjs`. */
  midnight: number;

  events: {
    /**
     * The order of listeners on a target outside a tree. With 'one-callback' they run in the order added, and no
     * microtask comes between them. Measured by `web/abort-details.mjs` and `web/flat-targets.js`.
     */
    flatOrder: 'as-added' | 'capturing-first' | 'one-callback';
    /** What stands for `Uncaught ` in an error event's message. Measured by `web/error-reporting.mjs`. */
    uncaughtPrefix: { error: string; other: string };
    /** Measured by `web/performance-observer.mjs`. */
    performanceObserver: { source: TaskSource; callsWithoutEntries: boolean };
    /** A listener inside more than this many others throws in place of running. Measured by `web/nested-listeners.js`. */
    mostNested: number;
    /** `loadend` fires even if a `load` listener began another read. Measured by `web/file-reader.mjs`. */
    loadendAfterRestart: boolean;
  };

  /** Measured by `web/abort-details.mjs`. */
  abort: {
    abortedMessage: string;
    timedOutMessage: string;
    /** Every signal from `any` is aborted before the first listener runs. */
    marksFollowersFirst: boolean;
    /** `AbortSignal.timeout` is an unreferenced timer of Node's. */
    usesNodeTimer: boolean;
  };

  /** Measured by `web/message-order.mjs`, and for Node by `web/node-ports.cjs` too. */
  messages: {
    /** Ports have `on`, start when listened to, and fire `close`. */
    portsAreEmitters: boolean;
    /** How many of a port's messages have a task while it is idle, and after one has been delivered. */
    queuedAtFirst: number;
    queuedAfterOne: number;
    /** When a port that is closed still delivers what was sent to it. */
    drainsOnClose: 'never' | 'always' | 'while-receiving';
    /** The way from one agent to another. Measured by `workers/messages.js`. */
    betweenAgents: number;
    broadcastTime: number;
    /** Broadcast channels share one queue. */
    broadcastsKeepOrder: boolean;
    /** `window.postMessage` waits for `load`. Measured by `scheduling/window-message-at-load.js`. */
    heldUntilLoad: boolean;
  };

  /** From `new Worker` to its script. Measured by `workers/start-up.js` and `workers/threads.cjs`. */
  workers: { startUp: { usual: number; longest: number } };

  /**
   * The usual and the longest wait for a request, for a commit that writes, and for a new database.
   * Measured by `indexed-db/requests-and-timers.mjs`. Only browsers have these.
   */
  indexedDb?: Record<'request' | 'commit' | 'create', [usual: number, longest: number]>;

  scheduling: {
    /** A delayed `postTask` is posted from a timer. Measured by `web/post-task-order.mjs`. */
    delaysWithTimer: boolean;
    /** Measured by `web/history-order.mjs`. */
    hashChangeDelay: number;
    /** `pushState` stops a `back()` that is under way. Measured by `web/history-after-push.mjs`. */
    pushCancelsTraversal: boolean;
  };

  fetch: {
    failureMessage: string;
    /** For a body that stops half way. */
    brokenMessage: string;
    /** `fetch` wraps another promise, so it rejects a tick late. Measured by `web/body-ticks.mjs`. */
    rejectsLate: boolean;
    /** The wait for a `data:` or `blob:` URL. Measured by `web/body-ticks.mjs` and `web/body-vs-tasks.mjs`. */
    localUrl: Wait;
    /** An XMLHttpRequest with an empty body fires `progress`. Measured by `web/xhr-states.mjs`. */
    progressWhenEmpty: boolean;
    /** Its `readyState` is 3 before it has any text. Measured by `network/chunked-xhr.mjs`. */
    loadsBeforeFirstText: boolean;
    /** When its upload is seen to end, if before the response. Bounded by `network/xhr-upload-ends-before-response.js`. */
    uploadNoticedAfter?: number;
    /** The wait for reconnecting, and whether one that never opened does. Measured by `network/event-source*.mjs`. */
    eventSource: { retry: number; retriesFirstFailure: boolean };
  };

  /** The wait for `text()` and its kin. Measured by `web/body-ticks.mjs` and `web/body-vs-tasks.mjs`. */
  body: {
    none: Wait;
    inMemory: Wait;
    cloned: Wait;
    fetched: Wait;
    /** After the end of a stream that the program gave. Measured by `web/stream-ticks.mjs`. */
    streamed: Wait;
    /** How long a fetched body is behind its headers. */
    lag: number;
    /** For a body made of a blob, where that takes longer than one in memory. */
    ofBlob?: Wait;
    /** From the chunk of a body in memory to its stream's end. Measured by `web/stream-ticks.mjs`. */
    streamEnd: Wait;
    /** That chunk is in the stream from the start. */
    fillsStreamAtOnce: boolean;
    blobBytes: Wait;
    blobText: Wait;
    /** Measured by `web/stream-ticks.mjs`. */
    blobStream: Wait;
    blobStreamEnd: Wait;
    digest: Wait;
  };

  /** Measured by `web/stream-ticks.mjs` and `web/pipe-ticks.mjs`. */
  streams: {
    /** The methods of a source or sink whose promise is wrapped in another, which takes two more ticks. */
    wrapped: string[];
    cancelTicks: number;
    /** What `for await` adds to its first read, to later ones, to the end, and to leaving early. */
    iterator: { first: number; next: number; end: number; leave: number };
    /**
     * The ticks to a chunk's write from its coming or from the read that finds it queued, from the write to the next
     * read, and around the last action.
     */
    pipe: { write: number; writeQueued: number; read: number; beforeAction: number; afterAction: number };
    /** Before a read: for `writer.ready` always or only when there is no room, or for the write that makes room. */
    pipeWaits: 'for-ready' | 'for-room' | 'for-write';
    /** A transform's write that had to wait is answered by the transform's own promise, two ticks sooner. */
    resumesWritesDirectly: boolean;
    /** `ReadableStream.from` exists. */
    hasFrom: boolean;
    teeClosesInNextTick: boolean;
  };

  /** How objects print. Measured on Node by the fixtures in `console/`; browsers follow Node 20. */
  inspect: { bracketsSymbols: boolean; bracketsFields: boolean; namesProxies: boolean };

  /** Only Node has these. */
  node?: {
    version: string;
    /** The file here that lists what its built-in modules export. */
    modules: string;
    longestBuffer: number;
    /** `deepStrictEqual` sees the state of a Request or a Response. Measured by `node/deep-equal-messages.js`. */
    comparesMessages: boolean;
    /** A BlockList lists its rules by kind. Measured by `node/arguments-and-addresses.js`. */
    groupsBlockRules: boolean;
    /** Of a negative delay, or NaN. Measured by `node/one-millisecond-floor.js`. */
    warnsOfOddDelays: boolean;
    /** What follows the difference in an assertion's message. Measured by `node/assert.js`. */
    afterDifference: string;
    /** In the error of reading a folder. Measured by `node/files.mjs`. */
    namesPathOfRead: boolean;
    /** `readFile` takes one trip through the loop. Measured by `node/file-hops.js`. */
    readsFileInOneJob: boolean;
  };

  /** Measured by the fixtures in `node-streams/`. */
  nodeStreams?: {
    /** In bytes, by default. */
    highWaterMark: number;
    /** `read()` on a paused stream of bytes gives one chunk, not all that it holds. */
    readsOneChunk: boolean;
    /** No tick is spent on asking for more during a `_read`, or on an end that nobody waits for. */
    skipsIdleTicks: boolean;
    /** `pause` and `resume` do nothing to a destroyed stream. */
    ignoresDestroyed: boolean;
    /** What a piped write throws destroys the destination, and isn't uncaught. */
    catchesInPipe: boolean;
    /** `for await` runs a generator, whose `yield` takes one more tick than a plain iterator. */
    iteratesByGenerator: boolean;
    /** In a pipeline, an error or an early `close` counts as a stage finishing. */
    countsFailures: boolean;
  };

  /** Only browsers have these. */
  dom?: {
    /** A dialog's `close` event comes in the next frame. Measured by `dom/scripted-activation.html`. */
    closesDialogInFrame: boolean;
    /** Removing the focused element fires `blur`. Measured by `dom/focus-moves.html`. */
    blursOnRemoval: boolean;
    /** A form with `method=dialog` fires `formdata`. Measured by `dom/formdata-event.html`. */
    collectsDialogForm: boolean;
    /** When a source fails, `play()` is rejected ahead of the `error` event. Measured by `dom/media-promises.js`. */
    rejectsPlayBeforeError: boolean;
    /** After scripts that took this long, the parser lets other tasks run. Measured by `loading/parser-yields.html`. */
    parserBudget: number;
  };
}
