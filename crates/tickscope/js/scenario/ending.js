// How the page stands. tickscope and the browser both run this, so that they are asked the same question.

/** @param {any} control */
function stateOf(control) {
  const name = `${control.localName}${control.id && `#${control.id}`}`;
  const isCheckable = control.type === 'checkbox' || control.type === 'radio';
  return `${name} = ${JSON.stringify(isCheckable ? control.checked : control.value)}`;
}

/** @type {(root: any) => any[]} */
const rootsIn = (root) => [
  root,
  ...[...root.querySelectorAll('*')].flatMap((element) =>
    element.shadowRoot ? rootsIn(element.shadowRoot) : [],
  ),
];

/**
 * @param {any} document
 * @param {string} url
 */
function ending(document, url) {
  const roots = rootsIn(document);
  const inShadows = roots
    .slice(1)
    .flatMap((root) => [...root.children].filter((it) => it.localName !== 'style'));
  const texts = [document.body, ...inShadows].map((element) => element?.innerText ?? '');
  return {
    body: texts[0].trim(),
    text: texts.join('\n').trim(),
    controls: roots.flatMap((root) => [...root.querySelectorAll('input, select, textarea')].map(stateOf)),
    title: document.title,
    url,
  };
}

module.exports = { ending };
