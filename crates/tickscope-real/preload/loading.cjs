// Stalls between the project's readings of the clock before a file's first test, as in the data that its tests share.

const { begin, callerOf, end, leave, reach, stall } = require('./points.cjs');

/** Their stalls must fit in a few runs. */
const MOST_READINGS = 20;

/** @type {{ file: string, readings: number } | undefined} */
let loading;

/** @param {string} file */
const beginLoading = (file) => void (loading = { file, readings: 0 });

/** The points are written only now, since a write would itself part two readings. */
function endLoading() {
  if (loading && loading.readings > 1) {
    begin(loading.file, '');
    end();
  }
  loading = undefined;
}

/** Call it just before a reading outside any test. @param {Function} wrapper */
function stallIfLoading(wrapper) {
  if (!loading || loading.readings >= MOST_READINGS) return;
  begin(loading.file, '');
  const caller = callerOf(wrapper, false);
  const ms = caller?.isOwn ? reach('loading', caller, { isIdle: loading.readings++ === 0 }) : undefined;
  stall(ms);
  // After a stall, the file may fail before any test.
  if (ms) end();
  else leave();
}

module.exports = { beginLoading, endLoading, stallIfLoading };
