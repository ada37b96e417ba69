// Forms: their controls, submission and reset.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { dom } = require('../hosts/profile.js');
const { FormData, FORM_ENTRIES } = require('../web/form-data.js');
const { INTERNAL, defineInterface, domException } = require('../web/idl.js');
const {
  HTMLCollection,
  RadioNodeList,
  isNamed,
  liveCollection,
  staticNodeList,
} = require('./collections.js');
const {
  buttonType,
  formOf,
  inputType,
  isCheckable,
  isCustomControl,
  isDisabled,
  isListed,
  isTextField,
} = require('./controls.js');
const { fireAt } = require('./fire.js');
const { nodeOf, partOf, wrap } = require('./node.js');
const { attributeOf, hasAttribute, lineageOf, react, rootOf, setAttribute, subtreeOf } = require('./tree.js');
const { valueOf } = require('./value.js');

/** @type {(form: TreeNode) => TreeNode[]} */
const controlsOf = (form) => subtreeOf(rootOf(form)).filter((it) => isListed(it) && formOf(it) === form);

/** @type {(form: TreeNode, name: string) => unknown} One control, or a `RadioNodeList`. */
function namedControl(form, name) {
  const controls = controlsOf(form).filter((it) => isNamed(it, name));
  return controls.length < 2 ? wrap(controls[0]) : staticNodeList(controls, RadioNodeList);
}

/** A symbol, because a proxy can't pass private fields on. */
const FORM = Symbol('form');

class HTMLFormControlsCollection extends HTMLCollection {
  /**
   * @param {unknown} key
   * @param {TreeNode} form
   */
  constructor(key, form) {
    super(key);
    this[FORM] = form;
  }

  /** @type {(name: unknown) => unknown} */
  namedItem(name) {
    return namedControl(this[FORM], `${name}`);
  }
}
defineInterface(HTMLFormControlsCollection);

/**
 * Makes `form.email` the control of that name. The controls come from a proxy that is the form's prototype, so they
 * hide the form's own members, as in a browser.
 * @param {TreeNode} form
 */
function exposeControls(form) {
  /** @type {(key: string | symbol) => unknown} */
  const control = (key) =>
    typeof key === 'string' ? (namedControl(form, key) ?? wrap(controlsOf(form)[+key])) : null;
  const members = Object.create(Object.getPrototypeOf(form.object));
  members[FORM_ENTRIES] = (/** @type {unknown} */ submitter) =>
    entriesOf(form, submitter ? nodeOf(submitter) : undefined);
  members[Symbol.iterator] = Array.prototype.values;
  /** @type {ProxyHandler<object>} Searching the form for each of `parentNode` and its kind would be slow. */
  const handler = {
    get: (_, key, receiver) =>
      (isShadowable(key, members) && control(key)) || Reflect.get(members, key, receiver),
  };
  Object.setPrototypeOf(form.object, new Proxy(members, handler));
}

const OFTEN_HIDDEN = [
  'action',
  'id',
  'length',
  'method',
  'name',
  'reset',
  'role',
  'submit',
  'target',
  'title',
];
/** @type {(key: string | symbol, members: object) => boolean} */
const isShadowable = (key, members) =>
  typeof key === 'string' && (!(key in members) || OFTEN_HIDDEN.includes(key));

/**
 * https://html.spec.whatwg.org/#constructing-the-form-data-set
 * @type {(form: TreeNode, submitter?: TreeNode) => unknown[]}
 */
function entriesOf(form, submitter) {
  if (form.collecting) throw domException('InvalidStateError', 'The form is constructing its entry list.');
  const formData = new FormData();
  for (const [name, value] of entriesOfControls(form, submitter)) formData.append(name, value);
  form.collecting = true;
  fireAt(form, 'formdata', { bubbles: true, formData }, 'FormDataEvent');
  form.collecting = false;
  return Array.from(/** @type {any} */ (formData));
}

/** @type {(control: TreeNode) => [string, string][]} */
function customEntriesOf(control) {
  const [name, value] = [attributeOf(control, 'name'), control.internals?.value ?? null];
  if (value instanceof FormData) return Array.from(/** @type {any} */ (value));
  return name && value !== null ? [[name, value]] : [];
}

/** @type {(input: TreeNode) => any[]} An empty field sends an empty file. */
function filesOf(input) {
  const { File } = require('../web/blob.js');
  return input.files?.length ? [...input.files] : [new File([], '', { type: 'application/octet-stream' })];
}

/** @type {(form: TreeNode, submitter?: TreeNode) => [string, any][]} */
function entriesOfControls(form, submitter) {
  return controlsOf(form).flatMap((control) => {
    const name = attributeOf(control, 'name');
    if (isCustomControl(control)) return isDisabled(control) ? [] : customEntriesOf(control);
    if (!name || isDisabled(control) || control.tag === 'fieldset' || control.tag === 'output') return [];
    if (
      buttonType(control)
        ? control !== submitter
        : isCheckable(control) && !require('./checkable.js').isChecked(control)
    )
      return [];
    if (inputType(control) === 'file')
      return filesOf(control).map((file) => /** @type {[string, any]} */ ([name, file]));
    if (control.tag !== 'select') return [[name, valueOf(control)]];
    const { optionValue, selectedOptionsOf } = require('./select.js');
    return selectedOptionsOf(control)
      .filter((it) => !isDisabled(it))
      .map((it) => /** @type {[string, string]} */ ([name, optionValue(it)]));
  });
}

/**
 * https://html.spec.whatwg.org/#concept-form-submit
 * @type {(form: TreeNode, submitter?: TreeNode) => void}
 */
function submit(form, submitter) {
  if (!form.connected || form.submitting || form.collecting) return;
  form.submitting = true;
  const skipsChecks =
    hasAttribute(form, 'novalidate') || (submitter && hasAttribute(submitter, 'formnovalidate'));
  const proceeds =
    (skipsChecks || require('./validation.js').validate(controlsOf(form), true)) &&
    fireAt(form, 'submit', { bubbles: true, cancelable: true, submitter: wrap(submitter) }, 'SubmitEvent');
  form.submitting = false;
  if (proceeds) send(form, submitter);
}

/** @type {(form: TreeNode) => string} */
const methodOf = (form) =>
  /^(post|dialog)$/i.exec(attributeOf(form, 'method') ?? '')?.[0].toLowerCase() ?? 'get';

/** @type {(form: TreeNode, submitter?: TreeNode) => void} */
function send(form, submitter) {
  if (form.collecting) return;
  const navigates = methodOf(form) !== 'dialog';
  if (navigates || dom?.collectsDialogForm) entriesOf(form, submitter);
  if (navigates) {
    return loop.notice(
      'a form was submitted, so a browser would leave the page; tickscope stays (is `event.preventDefault()` missing?)',
    );
  }
  const dialog = lineageOf(form).find((it) => it.tag === 'dialog');
  if (dialog) require('./disclosure.js').closeDialog(dialog, submitter && attributeOf(submitter, 'value'));
}

/**
 * https://html.spec.whatwg.org/#implicit-submission
 * @param {TreeNode} input
 */
function submitImplicitly(input) {
  const form = formOf(input);
  if (!form) return;
  const controls = controlsOf(form);
  const button = controls.find((it) => buttonType(it) === 'submit');
  if (button) require('./click.js').clickForUser(button);
  else if (controls.filter((it) => it.tag === 'input' && isTextField(it)).length === 1) submit(form);
}

/** @param {TreeNode} form */
function reset(form) {
  if (form.resetting) return;
  form.resetting = true;
  if (fireAt(form, 'reset', { bubbles: true, cancelable: true })) {
    for (const node of controlsOf(form).flatMap((it) => (it.tag === 'select' ? subtreeOf(it) : it))) {
      node.value = node.checked = node.blankWith = node.committed = node.edited = node.files = undefined;
      if (isCustomControl(node)) require('./custom-lifecycle.js').enqueueCallback(node, 'formResetCallback');
    }
    loop.invalidate();
    react();
  }
  form.resetting = false;
}

class Form {
  get elements() {
    return partOf(this, 'elements', (form) =>
      liveCollection(() => controlsOf(form), new HTMLFormControlsCollection(INTERNAL, form)),
    );
  }
  get length() {
    return controlsOf(nodeOf(this)).length;
  }
  get method() {
    return methodOf(nodeOf(this));
  }
  set method(value) {
    setAttribute(nodeOf(this), 'method', `${value}`);
  }
  get enctype() {
    const stated = /^(multipart\/form-data|text\/plain)$/i.exec(attributeOf(nodeOf(this), 'enctype') ?? '');
    return stated?.[0].toLowerCase() ?? 'application/x-www-form-urlencoded';
  }
  set enctype(value) {
    setAttribute(nodeOf(this), 'enctype', `${value}`);
  }

  submit() {
    if (nodeOf(this).connected) send(nodeOf(this));
  }
  /** @param {unknown} [submitter] */
  requestSubmit(submitter) {
    submit(nodeOf(this), submitter ? nodeOf(submitter) : undefined);
  }
  reset() {
    reset(nodeOf(this));
  }
  checkValidity() {
    return require('./validation.js').validate(controlsOf(nodeOf(this)), false);
  }
  reportValidity() {
    return require('./validation.js').validate(controlsOf(nodeOf(this)), true);
  }
}

module.exports = { Form, HTMLFormControlsCollection, exposeControls, submit, submitImplicitly, reset };
