// Each function runs in Chromium, and describes what its Web IDL has put there.

/** @returns {string[]} Each CSS property, followed by its longhands if it is a shorthand or an alias. */
export function describeProperties() {
  const { style } = /** @type {any} */ (globalThis).document.createElement('div');
  return Object.keys(style).flatMap((key) => {
    const name = key
      .replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
      .replace(/^(webkit|epub)-/, '-$&');
    style.cssText = `${name}: inherit`;
    const longhands = name === 'all' ? [] : [...style].filter((it) => it !== name);
    return style.length ? [[name, ...longhands].join(' ')] : [];
  });
}

/** @returns {Promise<{ window: string[], worker: string[], interfaces: Record<string, string[]> }>} */
export async function describeGlobals() {
  /** @type {any} */
  const global = globalThis;
  const names = Object.getOwnPropertyNames(global);
  /** @type {(value: any) => string} */
  const classOf = (value) => Object.prototype.toString.call(value).slice('[object '.length, -1);

  /** @type {Map<string, any>} A new object of each interface that is easy to come by. */
  const samples = new Map();
  /** @param {() => any} make */
  function addSample(make) {
    try {
      const object = make();
      for (let it = Object.getPrototypeOf(object); it; it = Object.getPrototypeOf(it))
        if (!samples.has(classOf(it))) samples.set(classOf(it), object);
    } catch {
      // It needs arguments, or has no constructor.
    }
  }
  for (const name of ['document', 'navigator', 'performance', 'screen', 'history', 'visualViewport'])
    addSample(() => global[name]);
  for (const tag of ['div', 'a', 'img', 'p']) addSample(() => global.document.createElement(tag));
  addSample(() => global.document.createElement('div').attachShadow({ mode: 'open' }));
  addSample(() => global.document.createElement('div').animate([]));
  for (const name of names) {
    const [, language, tag] = /^(HTML|SVG)(\w+)Element$/.exec(name) ?? [];
    const namespace = `http://www.w3.org/${language === 'SVG' ? '2000/svg' : '1999/xhtml'}`;
    if (tag) addSample(() => global.document.createElementNS(namespace, tag.toLowerCase()));
    else if (name.endsWith('Event')) addSample(() => new global[name]('type'));
    else if (/^(Request|Response|XMLHttpRequest|CSSStyleSheet|DataTransfer)$/.test(name))
      addSample(() => new global[name](...(name === 'Request' ? ['/'] : [])));
  }

  /** @type {(holder: any, name: string) => string} Only values that are the same on every machine are kept. */
  function suffixOf(holder, name) {
    let value;
    try {
      value = holder[name];
    } catch {
      return '';
    }
    if (value instanceof Promise) return (value.catch(() => {}), '');
    if (Object(value) === value)
      return classOf(value) in global && !Array.isArray(value) ? `:${classOf(value)}` : '';
    const isPlain =
      [null, true, false, 0, 1, -1].includes(value) || /^"[a-z-]*"$/.test(JSON.stringify(value));
    return isPlain ? `=${JSON.stringify(value)}` : '';
  }

  /** @type {(holder: any, sample: any, skipped: string[]) => string[]} */
  const membersOf = (holder, sample, skipped) =>
    Object.entries(Object.getOwnPropertyDescriptors(holder))
      .filter(([name]) => !skipped.includes(name))
      .map(([name, { value, writable }]) => {
        if (typeof value === 'function') return `${name}()`;
        if (typeof value === 'number' && !writable) return `${name}=${value}`;
        return name + (/^on[a-z]+$/.test(name) ? '' : suffixOf(sample, name));
      })
      .toSorted();

  /** @type {Record<string, string[]>} */
  const interfaces = {};
  for (const name of names) {
    const { value } = Object.getOwnPropertyDescriptor(global, name) ?? {};
    if (/^[A-Z]/.test(name) && value?.prototype) {
      const parent = Object.getPrototypeOf(value).name || '-';
      const own = membersOf(value.prototype, samples.get(name), ['constructor']);
      const statics = membersOf(value, value, ['length', 'name', 'prototype', 'arguments', 'caller']);
      // Constants are on both, and WebGL has hundreds.
      const isKept = (/** @type {string} */ member) => !/^(WebGL|GPU)/.test(name) || !/^[A-Z]/.test(member);
      const members = [...own, ...statics.filter((it) => !own.includes(it)).map((it) => `.${it}`)];
      interfaces[name] = [parent, ...members.filter(isKept)];
    } else if (/^[A-Z]/.test(name) && typeof value === 'object') {
      interfaces[name] = ['namespace', ...membersOf(value, value, [])];
    }
  }
  const lowerCase = names.filter((name) => !(name in interfaces));
  const kindOf = (/** @type {string} */ name) =>
    name.startsWith('on') ? '' : typeof global[name] === 'function' ? '()' : suffixOf(global, name);

  const script = new Blob([
    `const names = [];
     for (let it = self; it !== Object.prototype; it = Object.getPrototypeOf(it)) names.push(...Object.getOwnPropertyNames(it));
     postMessage(names)`,
  ]);
  const worker = new global.Worker(URL.createObjectURL(script));
  const { data } = await new Promise((resolve) => worker.addEventListener('message', resolve));
  const inherited = ['addEventListener()', 'removeEventListener()', 'dispatchEvent()'];
  return {
    window: [...Object.keys(interfaces), ...lowerCase.map((name) => name + kindOf(name)), ...inherited],
    worker: data,
    interfaces,
  };
}
