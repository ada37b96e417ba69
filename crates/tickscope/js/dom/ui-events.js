// The classes of the DOM's events. Each is made when it is first needed.

const { chromiumInterface } = require('native:web');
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

/** @type {(names: string) => (this: any, ...args: any[]) => void} `initMouseEvent` and its kind. `names` are their arguments after the third. */
const initializer = (names) =>
  function (type, bubbles, cancelable, ...values) {
    if (!initialize(this, type, bubbles, cancelable)) return;
    for (const [index, name] of names.split(' ').entries()) {
      if (values[index] === undefined) continue;
      if (name === 'relatedTarget') relatedTarget(values[index], this);
      else Object.defineProperty(this, name, { value: values[index], configurable: true });
    }
  };

/** @type {(value: unknown) => unknown[]} */
const list = (value) => Array.from(/** @type {any} */ (value ?? []));

/** @type {Record<string, Record<string, number> | undefined>} */
const CONSTANTS = {
  KeyboardEvent: {
    DOM_KEY_LOCATION_STANDARD: 0,
    DOM_KEY_LOCATION_LEFT: 1,
    DOM_KEY_LOCATION_RIGHT: 2,
    DOM_KEY_LOCATION_NUMPAD: 3,
  },
  WheelEvent: { DOM_DELTA_PIXEL: 0, DOM_DELTA_LINE: 1, DOM_DELTA_PAGE: 2 },
};

/** @type {Record<string, [base: string | null, members: Record<string, (value: any, event: any) => unknown>, extras?: object]>} */
const CLASSES = {
  UIEvent: [null, { view, detail: number, which: number }, { initUIEvent: initializer('view detail') }],
  FocusEvent: ['UIEvent', { relatedTarget }],
  InputEvent: [
    'UIEvent',
    { data: nullable, inputType: string, isComposing: boolean, dataTransfer: nullable },
  ],
  TextEvent: ['UIEvent', { data: string }],
  CompositionEvent: ['UIEvent', { data: string }, { initCompositionEvent: initializer('view data') }],
  KeyboardEvent: [
    'UIEvent',
    {
      ...all(string, 'key code'),
      ...all(number, 'keyCode charCode location'),
      ...all(boolean, `${MODIFIERS} repeat isComposing`),
    },
    {
      getModifierState,
      initKeyboardEvent: initializer('view key location ctrlKey altKey shiftKey metaKey'),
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
      initMouseEvent: initializer(
        'view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button relatedTarget',
      ),
      get which() {
        return /** @type {any} */ (this).button + 1;
      },
    },
  ],
  PointerEvent: [
    'MouseEvent',
    {
      ...all(number, 'pointerId pressure tangentialPressure tiltX tiltY twist'),
      ...all((size = 1) => +size, 'width height'),
      pointerType: string,
      isPrimary: boolean,
    },
  ],
  WheelEvent: ['MouseEvent', all(number, 'deltaX deltaY deltaZ deltaMode')],
  DragEvent: ['MouseEvent', { dataTransfer: nullable }],
  TouchEvent: [
    'UIEvent',
    { ...all(list, 'touches targetTouches changedTouches'), ...all(boolean, MODIFIERS) },
  ],
  PageTransitionEvent: [null, { persisted: boolean }],
  StorageEvent: [
    null,
    { ...all(nullable, 'key oldValue newValue storageArea'), url: string },
    { initStorageEvent: initializer('key oldValue newValue url storageArea') },
  ],
  SubmitEvent: [null, { submitter: nullable }],
  FormDataEvent: [null, { formData: nullable }],
  ToggleEvent: [null, all(string, 'oldState newState')],
  AnimationEvent: [null, { ...all(string, 'animationName pseudoElement'), elapsedTime: number }],
  TransitionEvent: [null, { ...all(string, 'propertyName pseudoElement'), elapsedTime: number }],
};

/** @type {(name: string) => (typeof CLASSES)[string]} Each field is copied from `init`, or else has its initial value. */
function describedByChromium(name) {
  const [, base, ...members] = chromiumInterface(name) ?? [];
  const fields = members.filter((it) => /^[a-z]\w*($|[:=])/.test(it)).map((it) => it.split(/:\w+|=/));
  const converterOf =
    (initial = '') =>
    (value = JSON.parse(initial || 'null')) =>
      value;
  return [
    base === 'Event' ? null : base,
    Object.fromEntries(fields.map(([field, initial]) => [field, converterOf(initial)])),
  ];
}

/** @param {string} name */
function make(name) {
  const [base, members, extras = {}] = CLASSES[name] ?? describedByChromium(name);
  const more = Object.getOwnPropertyDescriptors(extras);
  if (members.relatedTarget) more.relatedTarget = RETARGETED;
  const type = eventClass(name, members, base ? classes[base] : undefined, more, CONSTANTS[name]);
  // With nothing laid out or scrolled, all of these coincide.
  for (const alias of name === 'MouseEvent' ? ['x', 'y', 'pageX', 'pageY', 'offsetX', 'offsetY'] : []) {
    const source = Object.getOwnPropertyDescriptor(type.prototype, `client${alias.slice(-1).toUpperCase()}`);
    Object.defineProperty(type.prototype, alias, { ...source });
  }
  return type;
}

/** @type {Record<string, any>} */
const classes = new Proxy(Object.create(null), { get: (made, name) => (made[name] ??= make(String(name))) });

/** @global *Event */
module.exports = classes;
