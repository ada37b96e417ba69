// Gives a test the names that its real environment has, and no others.

const { endBusyWait } = require('native:test');
const { doubt, lack } = require('./session.js');
const { absentFunction, complete, split } = require('./stand-ins.js');

/** @typedef {import('./types.js').Names} Names */

/** Globals that tickscope has for some hosts only, by the module that exports them. */
const ELSEWHERE = {
  navigator: () => require('../node/newer-globals.js'),
  WebSocket: () => require('../web/web-socket.js'),
  CloseEvent: () => require('../web/web-socket.js'),
  ErrorEvent: () => require('../web/error-events.js'),
};

/** @type {any} */
const global = globalThis;
/** @type {Record<string, string>} */
let realMethods = {};
/** @type {Record<string, PropertyDescriptor>} As they were before the test could replace any. */
let ownGlobals = {};

/** @param {Names} names */
const allOf = ({ functions, objects, values }) => [
  ...split(functions),
  ...split(objects),
  ...Object.keys(values),
];

/** @param {import('./types.js').Surface} surface */
function adopt({ globals, methods, window }) {
  realMethods = methods;
  if (window) adoptWindow(window);
  const real = new Set(allOf(globals));
  for (const name of Object.getOwnPropertyNames(global))
    if (!real.has(name)) Reflect.deleteProperty(global, name);
  for (const [name, load] of Object.entries(ELSEWHERE))
    if (real.has(name) && !(name in global)) global[name] = Reflect.get(load(), name);
  ownGlobals = Object.getOwnPropertyDescriptors(global);
  complete(global, globals);
  if (global.WebAssembly)
    Object.assign(global.WebAssembly, { compile: neverCompiles, instantiate: neverCompiles });
}

/** undici begins to compile its parser as it loads, and few tests wait for that. One that does fails, and so is unsupported. */
function neverCompiles() {
  doubt("tickscope doesn't supply `WebAssembly`");
  return new Promise(() => {});
}

/** @param {NonNullable<import('./types.js').Surface['window']>} window */
function adoptWindow({ members, userAgent, ...page }) {
  require('../dom/emulation.js').emulate(page);
  // React reads the clock as it renders, and a long test must not run out of time by that.
  require('../dom/watchers.js').watchers.push({ children: endBusyWait, data: endBusyWait });
  require('../web/headers.js').guards.apply = false;
  if (page.name === 'happy-dom') require('./happy-dom.js').install();
  Object.defineProperty(Object.getPrototypeOf(global.navigator), 'userAgent', { get: () => userAgent });
  // A member that lies higher or lower in the real chain of prototypes is still there.
  const real = new Set(Object.values(members).flatMap(allOf));
  for (const [name, { functions, objects }] of Object.entries(members)) {
    const prototype = global[name]?.prototype;
    if (!prototype) continue;
    for (const key of Object.getOwnPropertyNames(prototype))
      if (!real.has(key)) Reflect.deleteProperty(prototype, key);
    const isLacking = (/** @type {string} */ key) => !(key in prototype) && !key.startsWith('on');
    for (const key of split(functions).filter(isLacking))
      Object.defineProperty(prototype, key, dataProperty(absentFunction(`${name}.${key}`)));
    for (const key of split(objects).filter(isLacking))
      Object.defineProperty(prototype, key, absentAccessor(name, key));
  }
}

/** @param {unknown} value */
const dataProperty = (value) => ({ value, writable: true, configurable: true });

/** @param {string} name @param {string} key @returns {PropertyDescriptor} */
function absentAccessor(name, key) {
  const refuse = () => lack(`\`${name}.${key}\``);
  return { get: refuse, set: refuse, configurable: true };
}

/** The full name of a real method that is called `method` and that tickscope lacks. @param {string} method */
function lackingMethod(method) {
  /** @param {string} name */
  function lacks(name) {
    const { get, value = get?.call(global) } = ownGlobals[name] ?? {};
    return !(method in Object(value) || method in Object(value?.prototype));
  }
  const owners = Object.keys(realMethods).filter((name) => split(realMethods[name]).includes(method));
  // Of an interface that is absent as a whole, a test can hold an instance only if no other has that method.
  const present = owners.filter((name) => name in ownGlobals);
  const owner = (present.length > 0 ? present : owners).find(lacks);
  return owner && `${owner}.${method}`;
}

module.exports = { adopt, lackingMethod };
