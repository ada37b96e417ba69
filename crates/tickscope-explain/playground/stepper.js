// The page that `tickscope view` writes, in a frame. It holds the program's text only as data.

import { byId, element } from '../page/dom.js';

export function stepperPanel() {
  /** @type {HTMLIFrameElement | undefined} */
  let shown;
  let loads = 0;

  return {
    /** @type {(page: string, step: string) => void} The old one stays until the new one is ready. */
    show(page, step) {
      const url = URL.createObjectURL(new Blob([page], { type: 'text/html' }));
      const frame = Object.assign(element('iframe', 'loading'), { title: 'tickscope' });
      const load = ++loads;
      frame.src = `${url}#${new URLSearchParams({ step })}`;
      frame.onload = () => {
        URL.revokeObjectURL(url);
        if (load !== loads) return frame.remove();
        shown?.remove();
        frame.className = '';
        shown = frame;
      };
      byId('steps').append(frame);
    },
    step: () => new URLSearchParams(shown?.contentWindow?.location.hash.slice(1)).get('step') ?? 'end',
  };
}
