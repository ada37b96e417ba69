// What each runner's adapter calls, in the process that runs the tests.

const { syncBuiltinESMExports } = require('node:module');
const answers = require('./answers.cjs');
const { watchChance } = require('./chance.cjs');
const { watchClock } = require('./clock.cjs');
const { watchFakers } = require('./faker.cjs');
const { watchFrames } = require('./frames.cjs');
const { watchIo } = require('./io.cjs');
const { beginLoading, endLoading } = require('./loading.cjs');
const { watchMessages } = require('./messages.cjs');
const { watchFileTimes } = require('./other-clocks.cjs');
const outliving = require('./outliving.cjs');
const points = require('./points.cjs');
const seeds = require('./seeds.cjs');
const { watchSockets } = require('./sockets.cjs');
const { watchSpawns } = require('./spawns.cjs');
const timers = require('./timers.cjs');

/** @type {WeakSet<object>} */
const watched = new WeakSet();
/** @type {any} */
let global;
/** @type {ReturnType<typeof timers.leftBehind>} What the test before left. */
let left = timers.leftBehind();

watchIo();
watchFileTimes();
watchSockets();
watchSpawns();
watchMessages();
seeds.watchCrypto();
timers.watchTimerModules();
syncBuiltinESMExports();

/**
 * Call it before the file loads.
 * @param {object} testsGlobal @param {string} [file] Nothing if several load together.
 * @returns {boolean} Whether that object is new.
 */
function beginFile(testsGlobal, file) {
  global = testsGlobal;
  if (file) beginLoading(file);
  answers.forgetMocks();
  if (watched.has(global)) return false;
  watched.add(global);
  timers.forgetTimers();
  outliving.open();
  left = timers.leftBehind();
  timers.watchTimers(global);
  watchFrames(global);
  watchClock(global);
  watchChance(global);
  answers.watchDescriptors(global);
  return true;
}

/** @param {string} file @param {string} name @param {import('./survey.cjs').Parts} [parts] */
function beginTest(file, name, parts) {
  endTest();
  endLoading();
  points.begin(file, name);
  if (parts) seeds.beginTest(name, parts);
  watchFakers();
  answers.watchRequests(global);
  points.reach('fast', undefined);
  points.reach('late', undefined);
  points.stall(points.reach('start', undefined, left));
}

function endTest() {
  if (!points.running()) return;
  left = timers.leftBehind();
  answers.unwatchRequests();
  points.end();
}

/** A timer that is still set fires after a stall: before `window` closes, or once it is gone. @param {string} file */
function endFile(file) {
  endTest();
  const [owner, method] = global.jsdom ? [global.jsdom.window, 'close'] : [global.happyDOM, 'abort'];
  points.begin(file, '');
  points.stall(points.reach('finish', undefined, timers.leftBehind()));
  if (!owner) return points.end();
  const quickMs = points.reach('outliving', undefined, timers.leftBehindIfQuick());
  const ms = points.reach('teardown', undefined, timers.leftBehind()) ?? quickMs;
  points.end();
  if (ms) points.wrap(owner, method, (real, self) => (points.stall(ms), outliving.close(), real.call(self)));
}

module.exports = { beginFile, beginTest, endFile, endTest };
