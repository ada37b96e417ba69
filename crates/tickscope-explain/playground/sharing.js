// Links, the embedded form, and the timeline as a file.

import { element } from '../page/dom.js';
import { say } from './words.js';

/** @type {(fragment: string, text: (url: string) => string) => Promise<string>} Gives what to tell the reader. */
export async function copyLink(fragment, text) {
  history.replaceState(null, '', fragment);
  try {
    await navigator.clipboard.writeText(text(location.href));
    return say('copied');
  } catch {
    return say('inAddressBar');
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
