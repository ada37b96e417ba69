// The classes of the DOM's events. Each is made when it is first needed.

const { eventClass, member } = require('../web/event-class.js');
const { initialize, stateOf } = require('../web/event.js');

const { boolean, nullable, number, string } = member;
/** @type {(value: unknown, event: unknown) => unknown} It lives in the event's state, where dispatch retargets it. */
const relatedTarget = (value, event) => (stateOf(event).relatedTarget = value ?? null);
const RETARGETED = {
  configurable: true,
  enumerable: true,
  get() {
    return stateOf(this).relatedTarget;
  },
};
/** @param {unknown} value */
function view(value = null) {
  if (value === null || Object(value) === value) return value;
  throw new TypeError("The view is not of type 'Window'.");
}
const MODIFIERS = 'ctrlKey shiftKey altKey metaKey';

/** @type {(convert: (value: any) => unknown, names: string) => Record<string, (value: any) => unknown>} */
const all = (convert, names) => Object.fromEntries(names.split(' ').map((name) => [name, convert]));

/** @type {(this: any, key: string) => boolean} */
function getModifierState(key) {
  return !!this[key === 'Control' ? 'ctrlKey' : `${key}Key`.replace(/^./, (letter) => letter.toLowerCase())];
}

/**
 * Stands in for `initMouseEvent` and its kind. UNSUPPORTED: their further arguments.
 * @type {(this: any, type: string, bubbles?: boolean, cancelable?: boolean) => void}
 */
function initLegacyEvent(type, bubbles, cancelable) {
  initialize(this, type, bubbles, cancelable);
}

/** @type {Record<string, [base: string | null, members: Record<string, (value: any, event: any) => unknown>, extras?: object]>} */
const CLASSES = {
  UIEvent: [null, { view, detail: number, which: number }, { initUIEvent: initLegacyEvent }],
  FocusEvent: ['UIEvent', { relatedTarget }],
  InputEvent: ['UIEvent', { data: nullable, inputType: string, isComposing: boolean }],
  TextEvent: ['UIEvent', { data: string }],
  CompositionEvent: ['UIEvent', { data: string }],
  KeyboardEvent: [
    'UIEvent',
    {
      ...all(string, 'key code'),
      ...all(number, 'keyCode charCode location'),
      ...all(boolean, `${MODIFIERS} repeat isComposing`),
    },
    {
      getModifierState,
      get which() {
        return /** @type {any} */ (this).keyCode;
      },
    },
  ],
  MouseEvent: [
    'UIEvent',
    {
      ...all(number, 'button buttons clientX clientY screenX screenY movementX movementY'),
      ...all(boolean, MODIFIERS),
      relatedTarget,
    },
    {
      getModifierState,
      initMouseEvent: initLegacyEvent,
      get which() {
        return /** @type {any} */ (this).button + 1;
      },
    },
  ],
  PointerEvent: [
    'MouseEvent',
    { ...all(number, 'pointerId pressure'), pointerType: string, isPrimary: boolean },
  ],
  WheelEvent: ['MouseEvent', all(number, 'deltaX deltaY deltaZ deltaMode')],
  SubmitEvent: [null, { submitter: nullable }],
  FormDataEvent: [null, { formData: nullable }],
  ToggleEvent: [null, all(string, 'oldState newState')],
  AnimationEvent: [null, { ...all(string, 'animationName pseudoElement'), elapsedTime: number }],
  TransitionEvent: [null, { ...all(string, 'propertyName pseudoElement'), elapsedTime: number }],
};

/** @type {Record<string, any>} */
const classes = {};

/** @param {string} name */
function make(name) {
  const [base, members, extras = {}] = CLASSES[name];
  const type = eventClass(name, members, base ? classes[base] : undefined);
  Object.defineProperties(type.prototype, Object.getOwnPropertyDescriptors(extras));
  if (members.relatedTarget) Object.defineProperty(type.prototype, 'relatedTarget', RETARGETED);
  // With nothing laid out or scrolled, all of these coincide.
  for (const alias of name === 'MouseEvent' ? ['x', 'y', 'pageX', 'pageY', 'offsetX', 'offsetY'] : []) {
    const source = Object.getOwnPropertyDescriptor(type.prototype, `client${alias.slice(-1).toUpperCase()}`);
    Object.defineProperty(type.prototype, alias, { ...source });
  }
  return type;
}

for (const name of Object.keys(CLASSES)) {
  /** @type {unknown} */
  let type;
  Object.defineProperty(classes, name, { enumerable: true, get: () => (type ??= make(name)) });
}

module.exports = classes;
