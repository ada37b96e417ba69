// How the page stands. tickscope and the browser both run this, so that they are asked the same question.

/** @param {any} control */
function stateOf(control) {
  const name = `${control.localName}${control.id && `#${control.id}`}`;
  const isCheckable = control.type === 'checkbox' || control.type === 'radio';
  return `${name} = ${JSON.stringify(isCheckable ? control.checked : control.value)}`;
}

/** @type {(root: Document | ShadowRoot) => (Document | ShadowRoot)[]} */
const rootsIn = (root) => [
  root,
  ...[...root.querySelectorAll('*')].flatMap((element) =>
    element.shadowRoot ? rootsIn(element.shadowRoot) : [],
  ),
];

/** `Ending` of `src/stage/sighting.rs`. */
function ending() {
  const roots = rootsIn(document);
  const inShadows = roots
    .slice(1)
    .flatMap((root) => [...root.children].filter((it) => it.localName !== 'style'));
  const texts = [document.body, ...inShadows].map((element) => /** @type {any} */ (element)?.innerText ?? '');
  return {
    text: texts.join('\n').trim(),
    controls: roots.flatMap((root) => [...root.querySelectorAll('input, select, textarea')].map(stateOf)),
    title: document.title,
    url: location.href,
  };
}

module.exports = { ending };
