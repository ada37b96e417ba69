// Links, the embedded form, and the run as a slide.

import { element } from '../page/dom.js';
import { say } from '../page/words.js';

/** @type {(text: string) => Promise<string>} Gives what to tell the reader. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return say('copied');
  } catch {
    return say('copy-by-hand', { text });
  }
}

/** @param {string} src */
export function frameFor(src) {
  return Object.assign(element('iframe', ''), {
    src: `${src}&embed`,
    width: 700,
    height: 500,
    title: 'tickscope',
  }).outerHTML;
}

/** @param {string} svg */
export function saveDrawing(svg) {
  const href = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  Object.assign(element('a', ''), { href, download: 'timeline.svg' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
