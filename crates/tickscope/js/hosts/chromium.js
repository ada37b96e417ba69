/** @type {import('./traits.js').Traits} Chromium 156 */
const traits = {
  hasWindow: true,
  identity: {
    userAgent:
      'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36',
    vendor: 'Google Inc.',
  },
  unwrapsCompiledModules: true,
  midnight: 0,
  events: {
    flatOrder: 'as-added',
    uncaughtPrefix: { error: 'Uncaught ', other: 'Uncaught ' },
    performanceObserver: { source: 'dom-manipulation', callsWithoutEntries: false },
    loadendAfterRestart: false,
  },
  abort: {
    abortedMessage: 'signal is aborted without reason',
    timedOutMessage: 'signal timed out',
    marksFollowersFirst: true,
    usesNodeTimer: false,
  },
  messages: {
    portsAreEmitters: false,
    queuedAtFirst: 1,
    queuedAfterOne: Infinity,
    drainsOnClose: 'never',
    broadcastTime: 1,
    broadcastsKeepOrder: true,
    heldUntilLoad: false,
  },
  scheduling: { delaysWithTimer: false, pushCancelsTraversal: false, hashChangeDelay: 0 },
  fetch: {
    failureMessage: 'Failed to fetch',
    brokenMessage: 'network error',
    rejectsLate: false,
    localUrl: {},
    loadsBeforeFirstText: true,
    uploadNoticedAfter: 100,
    eventSource: { retry: 3000, retriesFirstFailure: true },
    progressWhenEmpty: false,
  },
  body: {
    none: { ticks: 0 },
    inMemory: { ordered: true },
    cloned: { ordered: true },
    fetched: {},
    streamed: {},
    lag: 0.2,
    streamEnd: { ticks: 0 },
    blobBytes: { delay: 1 },
    blobText: { delay: 1 },
    blobStream: { delay: 1 },
    blobStreamEnd: { ticks: 0 },
    digest: { ticks: 0 },
  },
  streams: {
    wrapped: [],
    cancelTicks: 0,
    iterator: { first: 1, next: 1, end: 1, leave: 1 },
    pipe: { write: 1, writeQueued: 1, read: 0, beforeAction: 1, afterAction: 1 },
    pipeWaits: 'for-room',
    hasFrom: false,
    teeClosesInNextTick: false,
  },
  dom: { closesDialogInFrame: true, blursOnRemoval: true, collectsDialogForm: false },
};

module.exports = traits;
