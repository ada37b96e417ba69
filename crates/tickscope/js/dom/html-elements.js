// The class of each element. A class is made when its first element, or its name, is needed.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { INTERNAL, defineInterface } = require('../web/idl.js');
const { Element, HTMLElement } = require('./element.js');
const { include } = require('./members.js');
const { Node } = require('./node.js');
const { reflect } = require('./reflect.js');

const { construct } = Reflect;

const CONTROL = 'name disabled:flag';
const FIELD = `${CONTROL} placeholder autocomplete required:flag readOnly:flag maxLength:-1 minLength:-1`;
const SIZE = 'width:0 height:0';

/** @type {Record<string, [tags: string, reflected?: string, mixins?: string, base?: string]>} `Div` stands for `HTMLDivElement`. */
const KINDS = {
  Anchor: ['a', 'href:url target rel download', 'Hyperlink RelList TextHolder'],
  Audio: ['audio', '', '', 'Media'],
  BR: ['br'],
  Body: ['body', '', 'BodyHandlers'],
  Button: ['button', `${CONTROL} value formNoValidate:flag`, 'Control Button Validation PopoverInvoker'],
  Canvas: ['canvas', 'width:300 height:150'],
  Details: ['details', 'name open:flag'],
  Dialog: ['dialog', 'open:flag', 'Dialog'],
  Div: ['div'],
  FieldSet: ['fieldset', CONTROL, 'Control FieldSet'],
  Form: ['form', 'name target action:url noValidate:flag', 'Form'],
  HR: ['hr'],
  Head: ['head'],
  Heading: ['h1 h2 h3 h4 h5 h6'],
  Html: ['html'],
  IFrame: ['iframe', 'src:url srcdoc name', 'Frame'],
  Image: ['img', `src:url alt srcset loading crossOrigin ${SIZE}`, 'ImageLoading'],
  Input: [
    'input',
    `${FIELD} min max step pattern accept multiple:flag defaultChecked=checked:flag formNoValidate:flag`,
    'Control Value TextControl Input Validation PopoverInvoker',
  ],
  LI: ['li'],
  Label: ['label', 'htmlFor=for', 'Label'],
  Legend: ['legend'],
  Link: ['link', 'href:url rel as media type crossOrigin', 'RelList StyleOwner'],
  Media: [
    '',
    'src:url preload crossOrigin controls:flag autoplay:flag loop:flag defaultMuted=muted:flag',
    'Media',
  ],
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
  Source: ['source', 'src:url type srcset media'],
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
  Unknown: [''],
  Video: ['video', `poster:url playsInline:flag ${SIZE}`, '', 'Media'],
};

/** HTML's other elements. They get `HTMLElement`, though some have a class of their own in a browser. */
const PLAIN =
  `abbr acronym address area article aside b base bdi bdo big blockquote caption center cite code col colgroup data
  datalist dd del dfn dir dl dt em embed figcaption figure font footer frame frameset header hgroup i ins kbd main map mark
  marquee menu nav nobr noscript object param picture q rp rt ruby s samp search section small strike strong sub summary sup
  time track tt u var wbr`.split(/\s+/);

/** @type {Record<string, any>} */
const classes = Object.create(null);
/** @type {Record<string, any>} */
const classesByTag = Object.create(null);

/** @param {string} kind */
function classOfKind(kind) {
  if (classes[kind]) return classes[kind];
  const [, reflected, mixins, base] = KINDS[kind];
  /** @type {typeof HTMLElement} */
  const Base = base ? classOfKind(base) : HTMLElement;
  const type = Object.defineProperty(class extends Base {}, 'name', { value: `HTML${kind}Element` });
  defineInterface(type);
  if (reflected) reflect(type, reflected);
  if (mixins) include(type, mixins);
  return (classes[kind] = type);
}

/** @param {string} tag */
function classOfTag(tag) {
  const kind = Object.keys(KINDS).find((it) => ` ${KINDS[it][0]} `.includes(` ${tag} `));
  if (kind) return classOfKind(kind);
  return PLAIN.includes(tag) || tag.includes('-') ? HTMLElement : classOfKind('Unknown');
}

/** @param {TreeNode} element */
function classOf({ tag, name, namespace, isUnknown }) {
  if (isUnknown) return classOfKind('Unknown');
  if (tag) return (classesByTag[tag] ??= classOfTag(tag));
  return namespace ? require('./foreign-elements.js').classOf(name, namespace) : Element;
}

/** @param {TreeNode} element */
function wrapElement(element) {
  // The constructors between `Node` and the class only pass their arguments on.
  const object = construct(Node, [INTERNAL, element], classOf(element));
  if (element.tag === 'form') require('./form.js').exposeControls(element);
  // The markup's images cost no task until the program could listen to one.
  if (element.tag === 'img' && element.fromParser && element.connected && loop.readyState() !== 'complete') {
    require('./images.js').updateImage(element);
  }
  return object;
}

module.exports = { wrapElement, classOfKind, KINDS };
