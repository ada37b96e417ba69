// The project's `expect`, with snapshots that are compared and never written.

const { load } = require('./modules.js');

const SNAPSHOT_MATCHERS = [
  'toMatchSnapshot',
  'toMatchInlineSnapshot',
  'toThrowErrorMatchingSnapshot',
  'toThrowErrorMatchingInlineSnapshot',
];

/** @param {(name: string) => any} loadPackage @param {import('./types.js').Setup} setup */
function loadExpect(loadPackage, { folder, options }) {
  const exports = loadPackage('expect');
  const expect = exports.expect ?? exports;
  /** @type {object | undefined} */
  let snapshotState;

  /** Most files have no snapshot, and needn't load the package. */
  function snapshots() {
    const snapshot = loadPackage('jest-snapshot');
    if (snapshotState) return snapshot;
    for (const path of (options.snapshotSerializers ?? []).toReversed())
      snapshot.addSerializer(load(path).exports);
    const path = expect.getState().testPath.replace(/[^\\/]*$/, '__snapshots__/$&.snap');
    const snapshotFormat = { escapeString: false, printBasicPrototype: false, ...options.snapshotFormat };
    snapshotState = new snapshot.SnapshotState(path, {
      updateSnapshot: 'none',
      rootDir: folder,
      snapshotFormat,
    });
    return snapshot;
  }

  /** @param {string} name */
  const matcher = (name) =>
    /** @this {object} @param {unknown[]} args */
    function (...args) {
      const match = snapshots()[name];
      const isAwaited = name.startsWith('toThrow') && Reflect.get(this, 'promise');
      // Jest's `expect` tells its own matchers, by a third argument, that they were given the error itself.
      return match.apply({ ...this, snapshotState }, isAwaited ? [args[0], args[1], true] : args);
    };
  expect.extend(Object.fromEntries(SNAPSHOT_MATCHERS.map((name) => [name, matcher(name)])));
  expect.addSnapshotSerializer = (/** @type {unknown} */ plugin) =>
    loadPackage('jest-snapshot').addSerializer(plugin);
  return expect;
}

module.exports = { loadExpect };
