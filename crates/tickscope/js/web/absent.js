// Stand-ins for what Chromium has and tickscope doesn't. A feature test finds them, so the program takes the path that it
// takes in Chromium, and using one says that it is absent. `src/platform/surface/` has the names.

const { missingMembers } = require('native:web');

/** @param {string} what */
const report = (what) => require('../hosts/lacking.js').noteLacking(`\`${what}\`, though Chromium does`);

/** @type {(what: string, name: string) => Function} */
const absentMethod = (what, name) =>
  ({
    [name]() {
      throw new Error(report(what));
    },
  })[name];

/** @type {(member: string) => string} A member is `name`, `name()`, `name=INITIAL_VALUE` or `name:Interface`. */
const nameOf = (member) => member.slice(0, /[(:=]/.exec(member)?.index);

/** @type {(owner: string, member: string, name?: string) => PropertyDescriptor} */
function standIn(owner, member, name = nameOf(member)) {
  const [what, kind, detail] = [owner + name, member[name.length], member.slice(name.length + 1)];
  if (kind === '(')
    return { configurable: true, enumerable: true, writable: true, value: absentMethod(what, name) };
  if (kind === '=' && /^[A-Z][A-Z\d_]+$/.test(name))
    return { configurable: true, enumerable: true, value: +detail };
  /** @type {object | undefined} */
  let object;
  return {
    configurable: true,
    enumerable: true,
    get() {
      if (kind === ':') return (object ??= require('./absent-objects.js').absentObject(what, detail));
      // Nothing gives an event's other fields a value, in a browser either.
      if (!owner.endsWith('Event.')) report(what);
      return kind ? JSON.parse(detail) : undefined;
    },
    set(value) {
      // A mock or a polyfill takes an object's place.
      if (kind !== ':') report(what);
      Object.defineProperty(this, name, { value, configurable: true, writable: true, enumerable: true });
    },
  };
}

/**
 * Gives a class a stand-in for each of Chromium's members that it lacks. Later definitions replace them.
 * @type {(type: Function, isSupplied?: boolean) => void}
 */
function completeInterface(type, isSupplied = true) {
  const { name: owner, prototype } = type;
  for (const member of missingMembers(owner, prototype, type)) {
    const isStatic = member[0] === '.';
    if (isSupplied && member.startsWith('on') && /^on[a-z]+$/.test(member)) {
      Object.defineProperty(prototype, member, handlerAttribute(member.slice(2)));
      continue;
    }
    const own = isStatic ? member.slice(1) : member;
    const name = nameOf(own);
    const descriptor = standIn(`${owner}.`, own, name);
    if (!isStatic) Object.defineProperty(prototype, name, descriptor);
    if (isStatic || typeof descriptor.value === 'number') Object.defineProperty(type, name, descriptor);
  }
}

/** @type {(type: string) => PropertyDescriptor} An event may still be dispatched to it. */
const handlerAttribute = (type) => ({
  configurable: true,
  enumerable: true,
  get() {
    return require('./event-handlers.js').getHandler(this, type);
  },
  set(callback) {
    require('./event-handlers.js').setHandler(this, type, callback);
  },
});

module.exports = { completeInterface, nameOf, report, standIn };
