/** @type {import('./traits.js').Traits} Node 20 */
const traits = {
  hasWindow: false,
  identity: { userAgent: 'Node.js/20', vendor: '' },
  unwrapsCompiledModules: false,
  midnight: 24,
  events: {
    flatOrder: 'one-callback',
    uncaughtPrefix: { error: 'Uncaught ', other: 'Uncaught ' },
    performanceObserver: { source: 'immediate', callsWithoutEntries: true },
    loadendAfterRestart: false,
  },
  abort: {
    abortedMessage: 'This operation was aborted',
    timedOutMessage: 'The operation was aborted due to timeout',
    marksFollowersFirst: false,
    usesNodeTimer: true,
  },
  messages: {
    portsAreEmitters: true,
    queuedAtFirst: Infinity,
    queuedAfterOne: Infinity,
    drainsOnClose: 'while-receiving',
    broadcastTime: 0,
    broadcastsKeepOrder: false,
    heldUntilLoad: false,
  },
  scheduling: { delaysWithTimer: false, hashChangeDelay: 0 },
  fetch: {
    failureMessage: 'fetch failed',
    rejectsLate: true,
    localUrl: { ticks: 4 },
    progressWhenEmpty: false,
  },
  body: {
    none: { ticks: 2 },
    inMemory: { ticks: 7 },
    cloned: { ticks: 8 },
    fetched: { ticks: 6 },
    streamed: { ticks: 5 },
    lag: 0,
    closeTicks: 1,
    blobBytes: { ticks: 1 },
    blobText: { ticks: 2 },
    blobStream: { ticks: 0 },
    digest: { delay: 0.2 },
  },
  streams: {
    wrapped: ['start', 'pull', 'cancel', 'write', 'close', 'abort', 'transform', 'flush'],
    cancelTicks: 0,
    iterator: { first: 3, next: 0, end: 3, leave: 0 },
    pipe: { write: 0, writeQueued: 0, read: 3, beforeAction: 1, afterAction: 0 },
    pipeWaits: 'for-ready', hasFrom: true,
    teeClosesInNextTick: true,
  },
};

module.exports = traits;
