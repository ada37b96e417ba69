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
const FIELD = `${CONTROL} placeholder autocomplete dirName required:flag readOnly:flag maxLength:-1 minLength:-1`;
const SIZE = 'width:0 height:0';
const SUBMITTER = 'formAction:url formEnctype formMethod formNoValidate:flag formTarget';
const LINK = 'href:url target rel download ping referrerPolicy coords shape';
const FRAME = 'src:url name scrolling frameBorder longDesc:url marginHeight marginWidth';
const CELLS = 'align ch=char chOff=charoff vAlign';

/** @type {Record<string, [tags: string, reflected?: string, mixins?: string, base?: string]>} `Div` stands for `HTMLDivElement`. */
const KINDS = {
  Anchor: ['a', `${LINK} hreflang type charset name rev`, 'Hyperlink RelList TextHolder'],
  Area: ['area', `${LINK} alt noHref:flag`, 'Hyperlink RelList'],
  Audio: ['audio', '', '', 'Media'],
  BR: ['br', 'clear'],
  Base: ['base', 'href:url target'],
  Body: ['body', 'text link vLink aLink bgColor background', 'BodyHandlers'],
  Button: ['button', `${CONTROL} ${SUBMITTER} value`, 'Control Button Validation PopoverInvoker'],
  Canvas: ['canvas', 'width:300 height:150'],
  DList: ['dl', 'compact:flag'],
  Data: ['data', 'value'],
  DataList: ['datalist', '', 'DataList'],
  Details: ['details', 'name open:flag'],
  Dialog: ['dialog', 'open:flag', 'Dialog'],
  Directory: ['dir', 'compact:flag'],
  Div: ['div', 'align'],
  Embed: ['embed', 'src:url type width height align name'],
  FieldSet: ['fieldset', CONTROL, 'Control FieldSet Validation'],
  Font: ['font', 'color face size'],
  Form: [
    'form',
    'name target action:url noValidate:flag acceptCharset=accept-charset autocomplete rel',
    'Form RelList',
  ],
  Frame: ['frame', `${FRAME} noResize:flag`],
  FrameSet: ['frameset', 'cols rows', 'BodyHandlers'],
  HR: ['hr', 'align color noShade:flag size width'],
  Head: ['head'],
  Heading: ['h1 h2 h3 h4 h5 h6', 'align'],
  Html: ['html', 'version'],
  IFrame: [
    'iframe',
    `${FRAME} srcdoc allow allowFullscreen:flag width height align loading referrerPolicy`,
    'Frame Sandbox',
  ],
  Image: [
    'img',
    `src:url alt srcset sizes loading decoding fetchPriority crossOrigin referrerPolicy ${SIZE} useMap isMap:flag name
    lowsrc:url align hspace:0 vspace:0 longDesc:url border`,
    'ImageLoading',
  ],
  Input: [
    'input',
    `${FIELD} ${SUBMITTER} ${SIZE} min max step pattern accept multiple:flag defaultChecked=checked:flag alt size:20
    src:url align useMap webkitdirectory:flag`,
    'Control Value TextControl Input Validation PopoverInvoker',
  ],
  LI: ['li', 'value:0 type'],
  Label: ['label', 'htmlFor=for', 'Label'],
  Legend: ['legend', 'align', 'Legend'],
  Link: [
    'link',
    `href:url rel as media type crossOrigin hreflang charset rev target integrity referrerPolicy fetchPriority
    imageSrcset imageSizes disabled:flag`,
    'RelList StyleOwner',
  ],
  Map: ['map', 'name', 'ImageMap'],
  Marquee: [
    'marquee',
    'behavior bgColor direction height width hspace:0 vspace:0 scrollAmount:6 scrollDelay:85 trueSpeed:flag',
  ],
  Media: [
    '',
    'src:url preload crossOrigin controlsList disableRemotePlayback:flag controls:flag autoplay:flag loop:flag defaultMuted=muted:flag',
    'Media',
  ],
  Menu: ['menu', 'compact:flag'],
  Meta: ['meta', 'name content httpEquiv=http-equiv media scheme'],
  Meter: ['meter', '', 'Gauge Meter'],
  Mod: ['del ins', 'cite:url dateTime'],
  OList: ['ol', 'reversed:flag start:1 type compact:flag'],
  Object: [
    'object',
    `data:url type name useMap width height align archive code declare:flag hspace:0 vspace:0 standby codeBase:url codeType
    border`,
    'Control Validation',
  ],
  OptGroup: ['optgroup', 'label disabled:flag'],
  Option: ['option', 'disabled:flag defaultSelected=selected:flag', 'OptionMembers'],
  Output: ['output', 'name', 'Control Output Validation OutputFor'],
  Paragraph: ['p', 'align'],
  Param: ['param', 'name value type valueType'],
  Picture: ['picture'],
  Pre: ['pre', 'width:0'],
  Progress: ['progress', '', 'Gauge Progress'],
  Quote: ['blockquote q', 'cite:url'],
  Script: [
    'script',
    'src:url type defer:flag noModule:flag crossOrigin integrity referrerPolicy fetchPriority charset event htmlFor=for',
    'Script TextHolder',
  ],
  Select: [
    'select',
    `${CONTROL} autocomplete required:flag multiple:flag size:0`,
    'Control Select Validation',
  ],
  Slot: ['slot', 'name', 'Slot'],
  Source: ['source', `src:url type srcset sizes media ${SIZE}`],
  Span: ['span'],
  Style: ['style', 'media type', 'StyleOwner'],
  Table: ['table', 'align border frame rules summary width bgColor cellPadding cellSpacing', 'Table Rows'],
  TableCaption: ['caption', 'align'],
  TableCell: [
    'td th',
    `${CELLS} colSpan:1 rowSpan:1 headers scope abbr axis height width noWrap:flag bgColor`,
    'TableCell',
  ],
  TableCol: ['col colgroup', `${CELLS} span:1 width`],
  TableRow: ['tr', `${CELLS} bgColor`, 'TableRow'],
  TableSection: ['thead tbody tfoot', CELLS, 'Rows'],
  Template: ['template', 'shadowRootMode', 'Template'],
  TextArea: ['textarea', `${FIELD} rows:2 cols:20 wrap`, 'Control Value TextControl TextArea Validation'],
  Time: ['time', 'dateTime'],
  Title: ['title', '', 'TextHolder'],
  Track: ['track', 'kind src:url srclang label default:flag'],
  UList: ['ul', 'compact:flag type'],
  Unknown: [''],
  Video: ['video', `poster:url playsInline:flag disablePictureInPicture:flag ${SIZE}`, '', 'Media'],
};

const MEDIA_STATES = {
  NETWORK_EMPTY: 0,
  NETWORK_IDLE: 1,
  NETWORK_LOADING: 2,
  NETWORK_NO_SOURCE: 3,
  HAVE_NOTHING: 0,
  HAVE_METADATA: 1,
  HAVE_CURRENT_DATA: 2,
  HAVE_FUTURE_DATA: 3,
  HAVE_ENOUGH_DATA: 4,
};

const TRACK_STATES = { NONE: 0, LOADING: 1, LOADED: 2, ERROR: 3 };

/** HTML's other elements, whose class is `HTMLElement`. */
const PLAIN =
  `abbr acronym address article aside b bdi bdo big center cite code dd dfn dt em figcaption figure footer header hgroup i
  kbd main mark nav nobr noscript rp rt ruby s samp search section small strike strong sub summary sup tt u var wbr`.split(
    /\s+/,
  );

/** @type {Record<string, any>} */
const classes = Object.create(null);
/** @type {Record<string, any>} */
const classesByTag = Object.create(null);

/** @param {string} kind */
function classOfKind(kind) {
  if (classes[kind]) return classes[kind];
  const [, reflected, mixins, base] = KINDS[kind] ?? [];
  /** @type {typeof HTMLElement} */
  const Base = base ? classOfKind(base) : HTMLElement;
  const type = Object.defineProperty(class extends Base {}, 'name', { value: `HTML${kind}Element` });
  if (reflected) reflect(type, reflected);
  if (mixins) include(type, mixins);
  defineInterface(type, { Media: MEDIA_STATES, Track: TRACK_STATES }[kind]);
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

module.exports = { wrapElement, classOfKind };
