// What a module exports, as the module that imports it sees it.

/** @type {WeakSet<object>} */
const namespaces = new WeakSet();
/** @type {WeakMap<object, object>} */
const wrappers = new WeakMap();

function newNamespace() {
  const namespace = Object.defineProperties(
    {},
    { __esModule: { value: true }, [Symbol.toStringTag]: { value: 'Module' } },
  );
  namespaces.add(namespace);
  return namespace;
}

/** A spy may redefine an export, or assign to it. @param {object} namespace @param {string} name @param {() => unknown} get */
function defineExport(namespace, name, get) {
  const set = (/** @type {unknown} */ value) => defineExport(namespace, name, () => value);
  Object.defineProperty(namespace, name, { get, set, enumerable: true, configurable: true });
}

/** What `import * as` gives for any module's exports. @param {any} exports */
function asNamespace(exports, honoursMark = true) {
  if (namespaces.has(exports) || (honoursMark && exports?.__esModule && 'default' in exports)) return exports;
  if (Object(exports) !== exports) return { default: exports };
  if (!wrappers.has(exports)) {
    const wrapper = newNamespace();
    for (const name of Object.keys(exports)) defineExport(wrapper, name, () => exports[name]);
    defineExport(wrapper, 'default', () => exports);
    wrappers.set(exports, wrapper);
  }
  return wrappers.get(exports);
}

module.exports = { asNamespace, defineExport, namespaces, newNamespace };
