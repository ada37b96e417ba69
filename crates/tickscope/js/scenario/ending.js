// How the page stands. tickscope and the browser both run this, so that they are asked the same question.

/** @param {any} control */
function stateOf(control) {
  const name = `${control.localName}${control.id && `#${control.id.replace(GENERATED_ID, ':r:')}`}`;
  const isCheckable = control.type === 'checkbox' || control.type === 'radio';
  return `${name} = ${JSON.stringify(isCheckable ? control.checked : control.value)}`;
}

/** Loaders add these in any order, and they show nothing. */
const UNSEEN = new Set(['script', 'style', 'link', 'meta']);
/** React's `useId` counts up, so its ids tell only what was rendered first. */
const GENERATED_ID = /:r[0-9a-v]+:|«r[0-9a-v]+»|_r_[0-9a-v]+_/g;

/**
 * The element's start tag, with its attributes and classes sorted. Nothing if it has none.
 * @type {(element: any) => string[]}
 */
function startTag(element) {
  const name = element.localName;
  const attributes = (UNSEEN.has(name) ? [] : element.getAttributeNames())
    .sort()
    .flatMap((/** @type {string} */ key) => {
      let value = element.getAttribute(key).replace(GENERATED_ID, ':r:');
      if (key === 'class') value = value.trim().split(/\s+/).sort().join(' ');
      if (value) return [`${key}=${JSON.stringify(value)}`];
      return key === 'class' || key === 'style' ? [] : [key];
    });
  return attributes.length ? [`<${name} ${attributes.join(' ')}>`] : [];
}

/** @typedef {(element: any) => boolean} Filter */

/**
 * The elements under `root` that are kept, and then those of each open shadow root.
 * @type {(root: any, isKept: Filter) => { root: any, elements: any[] }[]}
 */
function treesIn(root, isKept) {
  const elements = [...root.querySelectorAll('*')].filter(isKept);
  const hosts = elements.filter((element) => element.shadowRoot);
  return [{ root, elements }, ...hosts.flatMap((host) => treesIn(host.shadowRoot, isKept))];
}

/**
 * A line for each run of text that is shown. Unlike `innerText`, it is the same with or without what isn't kept.
 * @type {(element: any, isKept: Filter) => string[]}
 */
function linesOf(element, isKept) {
  if (!isKept(element) || UNSEEN.has(element.localName)) return [];
  const lines = [''];
  let isShown;
  for (const node of element.childNodes) {
    if (node.nodeType === 3 && (isShown ??= element.checkVisibility({ visibilityProperty: true })))
      lines[lines.length - 1] += node.data;
    else if (node.nodeType === 1 && isKept(node)) lines.push(...linesOf(node, isKept), '');
  }
  return lines.map((line) => line.replace(/\s+/g, ' ').trim()).filter(Boolean);
}

/**
 * @param {any} document
 * @param {string} url
 * @param {string} [ignored] A list of selectors for the elements to leave out.
 */
function ending(document, url, ignored) {
  /** @type {Filter} */
  const isKept = (element) => !ignored || !element.closest(ignored);
  /** @type {(element: any) => string} */
  const textOf = (element) => (ignored ? linesOf(element, isKept).join('\n') : (element.innerText ?? ''));
  const trees = treesIn(document, isKept);
  const elements = trees.flatMap((tree) => tree.elements);
  const inShadows = trees
    .slice(1)
    .flatMap(({ root }) => [...root.children].filter((it) => it.localName !== 'style'));
  const texts = [document.body, ...inShadows].map((element) => (element ? textOf(element) : ''));
  return {
    body: (ignored ? (document.body?.innerText ?? '') : texts[0]).trim(),
    text: texts.join('\n').trim(),
    controls: elements.filter((it) => ['input', 'select', 'textarea'].includes(it.localName)).map(stateOf),
    attributes: elements.flatMap(startTag),
    title: document.title,
    url,
  };
}

module.exports = { ending };
