// The keyboard.

const KEYS = new Map([
  ['ArrowRight', 'forward'],
  ['ArrowLeft', 'back'],
  ['PageDown', 'forward'],
  ['PageUp', 'back'],
  ['Shift+ArrowRight', 'next-step'],
  ['Shift+ArrowLeft', 'previous-step'],
  ['Home', 'start'],
  ['End', 'end'],
  [' ', 'play'],
  ['n', 'next-print'],
  ['p', 'previous-print'],
  ['f', 'flag'],
  ['q', 'quiz'],
  ['t', 'theme'],
  ['a', 'axis'],
  ['+', 'zoom-in'],
  ['=', 'zoom-in'],
  ['-', 'zoom-out'],
  ['?', 'help'],
]);

/** @param {EventTarget | null} target */
const isTyping = (target) => target instanceof Element && target.matches('textarea, input:not([type=range])');

/**
 * The keys work wherever the focus is, but in a text field. A control keeps Space only for a reader who came
 * to it by the keyboard, and a list keeps Up and Down.
 * @param {(command: string) => void} obey
 */
export function listenToKeys(obey) {
  let cameByKeyboard = false;
  document.addEventListener('pointerdown', () => (cameByKeyboard = false));
  document.addEventListener('keydown', (event) => {
    const { target } = event;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    cameByKeyboard ||= key === 'Tab';
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping(target)) return;
    if (
      key === ' ' &&
      cameByKeyboard &&
      target instanceof Element &&
      target.matches('button, summary, select')
    )
      return;
    const command = (event.shiftKey && KEYS.get(`Shift+${key}`)) || KEYS.get(key);
    if (!command) return;
    event.preventDefault();
    // Firefox lets a list and a button act on a key whose default is prevented.
    if (target instanceof HTMLSelectElement || (key === ' ' && target instanceof HTMLElement)) target.blur();
    obey(command);
  });
}
