// Objects that keep their state out of sight, known by their `Symbol.toStringTag`.

/** @typedef {import('./shapes.js').Subject} Subject */
/** @typedef {import('./inspect.js').Shape} Shape */

/** @type {Record<string, string | undefined>} The getters worth showing, for an interface and its heirs. */
const FIELDS = {
  AbortController: 'signal',
  AbortSignal: 'aborted',
  Blob: 'size type',
  BroadcastChannel: 'name',
  CustomEvent: 'type detail',
  ErrorEvent: 'type message',
  Event: 'type defaultPrevented cancelable timeStamp',
  KeyboardEvent: 'type key',
  MessageEvent: 'type data',
  MutationRecord: 'type target attributeName oldValue',
  PerformanceEntry: 'name entryType startTime duration',
  PromiseRejectionEvent: 'type reason',
  Request: 'method url',
  Response: 'status statusText ok url',
  URL: 'href origin protocol username password host hostname port pathname search searchParams hash',
  XMLHttpRequest: 'readyState status',
};
const LISTS = ['NodeList', 'HTMLCollection', 'DOMTokenList'];

/** @param {any} node */
function describeNode(node) {
  if (node.nodeType !== 1) {
    return typeof node.data === 'string' ? `${node.nodeName} ${JSON.stringify(node.data)}` : node.nodeName;
  }
  const attributes = Array.from(node.attributes, ({ name, value }) => ` ${name}=${JSON.stringify(value)}`);
  return `<${node.localName}${attributes.join('')}>`;
}

/**
 * DEVIATION: Boa can't look ahead in an iterator. This one is emptied and then replays what it held, so it misses
 * later changes to its collection; and values that are all pairs are taken for entries.
 * @param {Subject} subject
 * @returns {Shape}
 */
function iteratorShape({ object, tag, keys, printer }) {
  const rest = [...object];
  const replay = rest.values();
  Reflect.defineProperty(object, 'next', { value: () => replay.next(), configurable: true, writable: true });
  const pairs = rest.length > 0 && rest.every((item) => Array.isArray(item) && item.length === 2);
  const items = () => require('./lists.js').abridge(rest, printer.nested, printer);
  return { open: `[${pairs ? tag.replace('Iterator', 'Entries') : tag}] {`, items, keys };
}

/** @param {Subject} subject @returns {Shape | undefined} */
function platformShape(subject) {
  const { object, className, keys, printer } = subject;
  const { nested } = printer;
  if (Object.hasOwn(object, Symbol.toStringTag)) {
    const isGlobal = object === globalThis && className === 'Window';
    return isGlobal ? { head: '[Window]', keys: [] } : undefined;
  }
  /** @param {string[]} entries */
  const some = (entries) => (entries.length > 0 ? () => entries : undefined);
  const open = `${className} {`;
  for (let owner = object; owner !== null; owner = Object.getPrototypeOf(owner)) {
    const tag = Object.getOwnPropertyDescriptor(owner, Symbol.toStringTag)?.value;
    if (typeof tag !== 'string') continue;
    if (tag === 'Window') return { head: '[Window]', keys: [] };
    if (tag === 'Node') return { head: describeNode(object), keys: [] };
    if (tag === 'Map Iterator' || tag === 'Set Iterator') return iteratorShape(subject);
    if (tag === 'Headers') return { head: `Headers ${printer.value(Object.fromEntries(object))}`, keys: [] };
    if (tag === 'URLSearchParams') {
      return {
        open,
        items: some(Array.from(object, ([name, value]) => `${nested(name)} => ${nested(value)}`)),
        keys,
      };
    }
    if (LISTS.includes(tag)) {
      const items = some(Array.from(object, (item) => nested(item)));
      return { open: `${tag}(${object.length}) [`, list: true, items, keys: [] };
    }
    const fields = Object.hasOwn(FIELDS, tag) && FIELDS[tag]?.split(' ').filter((name) => name in object);
    // A program's own class of that name has its fields as plain properties.
    if (fields && fields.length > 0 && !keys.includes(fields[0])) {
      const own = keys.filter((key) => typeof key === 'string' && key !== 'isTrusted');
      return { open, items: () => fields.map((name) => `${name}: ${nested(object[name])}`), keys: own };
    }
  }
  return undefined;
}

module.exports = { platformShape };
