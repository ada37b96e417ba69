const node20 = require('./node.js');

/** @type {import('./traits.js').Traits} Node 26 */
const traits = {
  ...node20,
  identity: { userAgent: 'Node.js/26', vendor: '' },
  midnight: 0,
  abort: { ...node20.abort, marksFollowersFirst: true },
  inspect: { bracketsSymbols: false, bracketsFields: true, namesProxies: true },
  fetch: { ...node20.fetch, localUrl: { ticks: 3 } },
  body: {
    ...node20.body,
    none: { ticks: 0 },
    inMemory: { ticks: 2 },
    cloned: { ticks: 4 },
    fetched: { ticks: 2 },
    streamed: { ticks: 1 },
    fillsStreamAtOnce: true,
    streamEnd: { ticks: 1 },
    ofBlob: {},
    blobStreamEnd: {},
  },
  streams: {
    ...node20.streams,
    wrapped: ['start', 'cancel', 'close', 'abort', 'flush'],
    iterator: { first: 3, next: 0, end: 0, leave: 0 },
    pipe: { write: 1, writeQueued: 0, read: 0, beforeAction: 0, afterAction: 0 },
    resumesWritesDirectly: true,
    pipeWaits: 'for-write',
  },
  node: {
    version: '26.10.0',
    modules: 'node26-modules.js',
    longestBuffer: Number.MAX_SAFE_INTEGER,
    comparesMessages: false,
    groupsBlockRules: true,
    warnsOfOddDelays: true,
    afterDifference: '\n',
    namesPathOfRead: true,
    readsFileInOneJob: true,
  },
  nodeStreams: {
    highWaterMark: 65536,
    readsOneChunk: true,
    skipsIdleTicks: true,
    ignoresDestroyed: true,
    catchesInPipe: true,
    iteratesByGenerator: false,
    countsFailures: false,
  },
};

module.exports = traits;
