// The class of each element. A class is made when its first element, or its name, is needed.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { INTERNAL, defineInterface } = require('../web/idl.js');
const { Element, HTMLElement } = require('./element.js');
const { include } = require('./members.js');
const { reflect } = require('./reflect.js');

const CONTROL = 'name disabled:flag';
const FIELD = `${CONTROL} placeholder autocomplete required:flag readOnly:flag maxLength:-1 minLength:-1`;
const SIZE = 'width:0 height:0';

/** @type {Record<string, [tags: string, reflected?: string, mixins?: string]>} `Div` stands for `HTMLDivElement`. */
const KINDS = {
  Anchor: ['a', 'href:url target rel download', 'Hyperlink RelList TextHolder'],
  Audio: ['audio', 'src:url controls:flag autoplay:flag loop:flag'],
  BR: ['br'],
  Body: ['body', '', 'BodyHandlers'],
  Button: ['button', `${CONTROL} value formNoValidate:flag`, 'Control Button Validation'],
  Canvas: ['canvas', 'width:300 height:150'],
  Details: ['details', 'open:flag'],
  Dialog: ['dialog', 'open:flag', 'Dialog'],
  Div: ['div'],
  FieldSet: ['fieldset', CONTROL, 'Control'],
  Form: ['form', 'name target action:url noValidate:flag', 'Form'],
  HR: ['hr'],
  Head: ['head'],
  Heading: ['h1 h2 h3 h4 h5 h6'],
  Html: ['html'],
  IFrame: ['iframe', 'src:url name'],
  Image: ['img', `src:url alt srcset loading crossOrigin ${SIZE}`, 'ImageLoading'],
  Input: [
    'input',
    `${FIELD} min max step pattern accept multiple:flag defaultChecked=checked:flag formNoValidate:flag`,
    'Control Value TextControl Input Validation',
  ],
  LI: ['li'],
  Label: ['label', 'htmlFor=for', 'Label'],
  Legend: ['legend'],
  Link: ['link', 'href:url rel as media type crossOrigin', 'RelList'],
  Meta: ['meta', 'name content'],
  Meter: ['meter', '', 'Gauge'],
  OList: ['ol'],
  OptGroup: ['optgroup', 'label disabled:flag'],
  Option: ['option', 'disabled:flag defaultSelected=selected:flag', 'Option'],
  Output: ['output', 'name', 'Control Output'],
  Paragraph: ['p'],
  Pre: ['pre'],
  Progress: ['progress', '', 'Gauge'],
  Script: ['script', 'src:url type defer:flag noModule:flag crossOrigin', 'Script TextHolder'],
  Select: ['select', `${CONTROL} required:flag multiple:flag size:0`, 'Control Select Validation'],
  Slot: ['slot', 'name', 'Slot'],
  Span: ['span'],
  Style: ['style', 'media', 'StyleOwner'],
  Table: ['table', '', 'Table'],
  TableCell: ['td th', 'colSpan:1 rowSpan:1'],
  TableRow: ['tr', '', 'TableRow'],
  TableSection: ['thead tbody tfoot', '', 'Table'],
  Template: ['template', '', 'Template'],
  TextArea: ['textarea', `${FIELD} rows:2 cols:20`, 'Control Value TextControl Validation'],
  Title: ['title'],
  UList: ['ul'],
  Video: ['video', `src:url controls:flag autoplay:flag loop:flag ${SIZE}`],
};

/** @type {Record<string, any>} */
const classes = {};
/** @type {Map<string, any>} */
const classesByTag = new Map();

/** @param {string} kind */
function classOfKind(kind) {
  if (classes[kind]) return classes[kind];
  const [, reflected, mixins] = KINDS[kind];
  const type = Object.defineProperty(class extends HTMLElement {}, 'name', { value: `HTML${kind}Element` });
  defineInterface(type);
  if (reflected) reflect(type, reflected);
  if (mixins) include(type, mixins);
  return (classes[kind] = type);
}

/** @param {TreeNode} element */
function classOf({ tag, name, namespace }) {
  if (!tag) return namespace ? require('./foreign-elements.js').classOf(name, namespace) : Element;
  if (!classesByTag.has(tag)) {
    const kind = Object.keys(KINDS).find((it) => ` ${KINDS[it][0]} `.includes(` ${tag} `));
    classesByTag.set(tag, kind ? classOfKind(kind) : HTMLElement);
  }
  return classesByTag.get(tag);
}

/** @param {TreeNode} element */
function wrapElement(element) {
  const object = new (classOf(element))(INTERNAL, element);
  if (element.tag === 'form') require('./form.js').exposeControls(element);
  // The markup's images cost no task until the program could listen to one.
  if (element.tag === 'img' && element.fromParser && element.connected && loop.readyState() !== 'complete') {
    require('./images.js').updateImage(element);
  }
  return object;
}

module.exports = { wrapElement, classOfKind, KINDS };
