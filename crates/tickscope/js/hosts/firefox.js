/** @type {import('./traits.js').Traits} Firefox 153 */
const traits = {
  hasWindow: true,
  identity: {
    userAgent: 'Mozilla/5.0 (X11; Linux x86_64; rv:153.0) Gecko/20100101 Firefox/153.0',
    vendor: '',
  },
  unwrapsCompiledModules: true,
  midnight: 0,
  events: {
    flatOrder: 'capturing-first',
    uncaughtPrefix: { error: '', other: 'uncaught exception: ' },
    performanceObserver: { source: 'dom-manipulation', callsWithoutEntries: false },
    loadendAfterRestart: true,
  },
  abort: {
    abortedMessage: 'The operation was aborted. ',
    timedOutMessage: 'The operation timed out.',
    marksFollowersFirst: true,
    usesNodeTimer: false,
  },
  messages: {
    portsAreEmitters: false,
    queuedAtFirst: 1,
    queuedAfterOne: 1,
    drainsOnClose: 'always',
    broadcastTime: 1,
    broadcastsKeepOrder: true,
    heldUntilLoad: true,
  },
  scheduling: { delaysWithTimer: true, hashChangeDelay: 0.2 },
  fetch: {
    failureMessage: 'NetworkError when attempting to fetch resource.',
    rejectsLate: false,
    localUrl: { delay: 0.001 },
    progressWhenEmpty: true,
  },
  body: {
    none: { delay: 0.2, ordered: true },
    inMemory: { delay: 0.2, ordered: true },
    cloned: { delay: 0.2, ordered: true },
    fetched: { delay: 0.2 },
    streamed: {},
    lag: 0.2,
    closeTicks: 0,
    blobBytes: { delay: 1 },
    blobText: { delay: 1 },
    blobStream: { delay: 1 },
    digest: { delay: 0.2 },
  },
  streams: {
    wrapped: ['start'],
    cancelTicks: 2,
    iterator: { first: 3, next: 3, end: 3, leave: 2 },
    pipe: { write: 1, writeQueued: 1, read: 0, beforeAction: 0, afterAction: 0 },
    pipeWaits: 'for-room', hasFrom: true,
    teeClosesInNextTick: false,
  },
  dom: { closesDialogInFrame: false, blursOnRemoval: false, collectsDialogForm: true },
};

module.exports = traits;
