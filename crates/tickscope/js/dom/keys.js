// The keys of a US keyboard.

/** @typedef {{ key: string, code: string, keyCode: number }} Key */

/** @type {Record<string, number>} */
const NAMED = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  Meta: 91,
};
/** @type {Record<string, string>} */
const ALIASES = { Space: ' ', '\n': 'Enter', '\r': 'Enter' };
/** @type {Record<string, string>} The flag that each sets on an event. */
const MODIFIERS = { Shift: 'shiftKey', Control: 'ctrlKey', Alt: 'altKey', Meta: 'metaKey' };
/** @type {[characters: string, code: string, keyCode: number][]} */
const PUNCTUATION = [
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
];

/** @type {(name: string) => Key | undefined} */
function keyNamed(name) {
  const key = Object.hasOwn(ALIASES, name) ? ALIASES[name] : name;
  if (Object.hasOwn(NAMED, key))
    return { key, code: key in MODIFIERS ? `${key}Left` : key, keyCode: NAMED[key] };
  if (key.length > 1)
    return /^F([1-9]|1[0-2])$/.test(key) ? { key, code: key, keyCode: 111 + +key.slice(1) } : undefined;
  const capital = key.toUpperCase();
  if (/[a-zA-Z]/.test(key)) return { key, code: `Key${capital}`, keyCode: capital.charCodeAt(0) };
  const digit = key ? Math.max('0123456789'.indexOf(key), ')!@#$%^&*('.indexOf(key)) : -1;
  if (digit >= 0) return { key, code: `Digit${digit}`, keyCode: 48 + digit };
  const found = PUNCTUATION.find(([characters]) => key && characters.includes(key));
  return found && { key, code: found[1], keyCode: found[2] };
}

/** @type {(name: string) => Key[] | undefined} The keys of `Enter` or `Control+s`, in the order they go down. */
function chordNamed(name) {
  const names = name.split(/\+(?=.)/);
  const keys = names.flatMap((it) => keyNamed(it) ?? []);
  const isChord =
    keys.length === names.length && names.slice(0, -1).every((it) => Object.hasOwn(MODIFIERS, it));
  return isChord ? keys : undefined;
}

module.exports = { MODIFIERS, chordNamed };
