// Words in the reader's language. `tsc` fails if a language's table lacks one of the English table's.

/**
 * @template {string} Key
 * @param {Record<Key, string>} table `{0}` is the first value. `one|other` gives two forms, chosen by that value.
 */
export function translator(table) {
  /** @type {(key: Key, ...values: unknown[]) => string} */
  function say(key, ...values) {
    const [one, other = one] = table[key].split('|');
    return (`${values[0]}` === '1' ? one : other).replace(/\{(\d)\}/g, (_, index) => `${values[index]}`);
  }

  /** Fills in what `data-say`, `data-label` and `data-key` name. A control with a key gets a tooltip. */
  function translateDocument() {
    for (const node of document.querySelectorAll('[data-say], [data-label]')) {
      if (!(node instanceof HTMLElement || node instanceof SVGElement)) continue;
      const { say: text, label, hint = label, key } = /** @type {Record<string, Key>} */ (node.dataset);
      if (text) node.prepend(say(text));
      if (label) node.ariaLabel = say(label);
      if (key) node.setAttribute('title', `${say(hint)} (${key})`);
    }
  }

  return { say, translateDocument };
}
