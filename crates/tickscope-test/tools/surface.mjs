// The names that a real environment has. The result is `Surface` of `crates/tickscope/js/test/types.d.ts`.

/** The longest JSON of a value that is copied. */
const LONGEST_VALUE = 4000;
/** Beside the nodes, these have their members compared. The others keep theirs on instances, or behind proxies. */
const COMPARED = ['Range', 'Selection', 'Navigator'];

/** @param {any} value @returns {boolean} */
function isData(value, depth = 0) {
  if (Object(value) !== value)
    return value === null || ['string', 'number', 'boolean'].includes(typeof value);
  const isPlain = Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value));
  const properties = Object.entries(Object.getOwnPropertyDescriptors(value));
  return (
    isPlain &&
    depth < 3 &&
    properties.length > 0 &&
    properties.every(([, it]) => 'value' in it && isData(it.value, depth + 1))
  );
}

/** @param {any} owner @param {string} name */
function read(owner, name) {
  try {
    return owner[name];
  } catch {
    return {};
  }
}

/** @param {any} owner @param {string[]} names */
function describeNames(owner, names) {
  /** @type {[string[], string[], Record<string, unknown>]} */
  const [functions, objects, values] = [[], [], {}];
  for (const name of names) {
    const value = read(owner, name);
    if (typeof value === 'function') functions.push(name);
    else if (isData(value) && JSON.stringify(value).length <= LONGEST_VALUE) values[name] = value;
    else if (value !== undefined) objects.push(name);
  }
  return { functions: functions.join(' '), objects: objects.join(' '), values };
}

/** @param {object} prototype */
function describeMembers(prototype) {
  const properties = Object.entries(Object.getOwnPropertyDescriptors(prototype));
  /** @param {(property: PropertyDescriptor) => unknown} test */
  const having = (test) => properties.filter(([, it]) => test(it));
  return {
    functions: having((it) => typeof it.value === 'function')
      .map(([name]) => name)
      .join(' '),
    objects: having((it) => it.get)
      .map(([name]) => name)
      .join(' '),
    values: Object.fromEntries(having((it) => isData(it.value)).map(([name, it]) => [name, it.value])),
  };
}

/** @param {any} global @param {object} [context] Node 20 lists only some of a context's names on its global object. */
export function describeSurface(global, context = {}) {
  // The others are for the environment's own use.
  const names = [global, context]
    .flatMap(Object.getOwnPropertyNames)
    .filter((name) => /^[a-z]\w*$/i.test(name));
  // A window inherits these.
  if ('addEventListener' in global) names.push('addEventListener', 'removeEventListener', 'dispatchEvent');
  /** @type {[string, any][]} */
  const types = names.filter((name) => /^[A-Z]/.test(name)).map((name) => [name, read(global, name)]);
  const interfaces = types.filter(([, type]) => typeof type === 'function' && type.prototype);
  /** @param {any} type */
  const methodsOf = (type) =>
    [type, type.prototype]
      .map((it) => describeMembers(it).functions)
      .join(' ')
      .trim();
  const methods = Object.fromEntries(interfaces.map(([name, type]) => [name, methodsOf(type)]));
  const surface = { globals: describeNames(global, [...new Set(names)]), methods };
  if (!global.document) return surface;

  const { Node, location, innerWidth: width, innerHeight: height, navigator } = global;
  const name = global.happyDOM ? 'happy-dom' : 'jsdom';
  // happy-dom's classes have members for its own use, and don't follow the standard's chain of prototypes.
  const compared = interfaces.filter(
    ([own, type]) =>
      name === 'jsdom' && (COMPARED.includes(own) || type === Node || type.prototype instanceof Node),
  );
  const members = Object.fromEntries(compared.map(([own, type]) => [own, describeMembers(type.prototype)]));
  return {
    ...surface,
    window: { name, url: location.href, width, height, userAgent: navigator.userAgent, members },
  };
}
