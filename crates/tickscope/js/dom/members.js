// Most members of the DOM's interfaces live in mixins: classes in files that load when a member is first used.

const HANDLED_EVENTS = `abort animationend animationiteration animationstart auxclick beforeinput beforetoggle blur
  cancel canplay change click close contextmenu copy cut dblclick drag dragend dragenter dragleave dragover dragstart
  drop ended error focus input formdata invalid keydown keypress keyup load mousedown mouseenter mouseleave mousemove mouseout
  mouseover mouseup paste pause play pointercancel pointerdown pointerenter pointerleave pointermove pointerout
  pointerover pointerup reset resize scroll scrollend select selectionchange slotchange submit timeupdate toggle
  transitioncancel transitionend transitionrun transitionstart wheel`;

/** @type {Record<string, [file: string, members: string]>} Methods end in `()`. */
const MIXINS = {
  NodeEditing: [
    'node-editing',
    'appendChild() insertBefore() removeChild() replaceChild() cloneNode() normalize()',
  ],
  NodeRelations: [
    'node-relations',
    'childNodes baseURI hasChildNodes() contains() getRootNode() compareDocumentPosition() isSameNode() isEqualNode()',
  ],
  ChildNode: ['node-editing', 'before() after() replaceWith() remove()'],
  ParentNode: ['node-editing', 'append() prepend() replaceChildren()'],
  ElementSiblings: ['node-relations', 'previousElementSibling nextElementSibling'],
  ElementChildren: ['node-relations', 'children firstElementChild lastElementChild childElementCount'],
  Queries: ['queries', 'querySelector() querySelectorAll() getElementsByTagName() getElementsByClassName()'],
  Matching: ['queries', 'matches() closest()'],
  Attributes: [
    'attributes',
    `attributes hasAttributes() getAttributeNames() getAttributeNS() setAttributeNS() removeAttributeNS()
    hasAttributeNS() getAttributeNode() setAttributeNode() removeAttributeNode() toggleAttribute() dataset`,
  ],
  ClassList: ['token-list', 'classList'],
  InlineStyle: ['style', 'style'],
  InnerHTML: ['markup', 'innerHTML'],
  Markup: ['markup', 'outerHTML insertAdjacentHTML() insertAdjacentElement() insertAdjacentText()'],
  RenderedText: ['rendered-text', 'innerText'],
  ShadowHost: ['shadow', 'attachShadow() shadowRoot'],
  Slottable: ['shadow', 'assignedSlot'],
  Slot: ['shadow', 'assignedNodes() assignedElements()'],
  Geometry: [
    'geometry',
    `getBoundingClientRect() getClientRects() checkVisibility() clientWidth clientHeight clientTop clientLeft
    offsetWidth offsetHeight offsetTop offsetLeft offsetParent scrollWidth scrollHeight scrollTop scrollLeft scroll()
    scrollTo() scrollBy() scrollIntoView()`,
  ],
  Focusable: ['focus', 'focus() blur() tabIndex contentEditable isContentEditable'],
  FocusScope: ['focus', 'activeElement'],
  Clickable: ['activation', 'click()'],
  Handlers: ['handlers', HANDLED_EVENTS.replace(/\w+/g, 'on$&')],
  BodyHandlers: ['handlers', 'onload onerror onfocus onblur onresize onscroll'],
  DocumentFactory: [
    'document-factory',
    `createElementNS() createComment() createDocumentFragment() createProcessingInstruction() createAttribute()
    createEvent() createRange() createTreeWalker() importNode() adoptNode() implementation`,
  ],
  DocumentDetails: [
    'document-details',
    `title doctype compatMode characterSet contentType URL documentURI location referrer cookie hidden visibilityState
    hasFocus() getSelection() forms images links scripts getElementsByName() write() writeln() onreadystatechange onvisibilitychange`,
  ],
  Control: ['control-members', 'form labels'],
  Value: ['value', 'value'],
  TextControl: [
    'control-members',
    'type defaultValue selectionStart selectionEnd select() setSelectionRange() setRangeText()',
  ],
  Input: ['control-members', 'checked indeterminate valueAsNumber'],
  Button: ['control-members', 'type'],
  Label: ['control-members', 'control'],
  Output: ['control-members', 'value'],
  Gauge: ['control-members', 'value max'],
  Validation: [
    'validation',
    'validity validationMessage willValidate checkValidity() reportValidity() setCustomValidity()',
  ],
  Select: ['select', 'type value options length selectedIndex selectedOptions item() add() remove()'],
  Option: ['select', 'value text label selected index'],
  Form: ['form', 'elements length method submit() requestSubmit() reset() checkValidity() reportValidity()'],
  Dialog: ['disclosure', 'returnValue show() showModal() close()'],
  ImageLoading: ['images', 'complete decode()'],
  Hyperlink: ['element-members', 'origin protocol host hostname port pathname search hash toString()'],
  TextHolder: ['element-members', 'text'],
  RelList: ['token-list', 'relList'],
  Script: ['element-members', 'async'],
  Template: ['element-members', 'content'],
  Table: ['element-members', 'rows tBodies insertRow() deleteRow()'],
  TableRow: ['element-members', 'cells rowIndex insertCell()'],
  StyleOwner: ['style-sheet', 'sheet'],
};

/** @type {Record<string, PropertyDescriptorMap>} */
const stubs = {};

/**
 * The stubs stay for good, so a program may keep or wrap one, and a prototype never changes shape under Boa's caches.
 * @param {string} mixin
 */
function makeStubs(mixin) {
  const [file, members] = MIXINS[mixin];
  /** @type {any} */
  let real;
  const load = () => (real = Object.getOwnPropertyDescriptors(require(`./${file}.js`)[mixin].prototype));
  /** @type {PropertyDescriptorMap} */
  const descriptors = {};
  for (const member of members.split(/\s+/)) {
    const name = member.replace('()', '');
    descriptors[name] =
      name === member
        ? {
            configurable: true,
            enumerable: true,
            get() {
              return (real ?? load())[name].get.call(this);
            },
            set(value) {
              (real ?? load())[name].set?.call(this, value);
            },
          }
        : {
            configurable: true,
            enumerable: true,
            writable: true,
            value(/** @type {unknown[]} */ ...args) {
              return (real ?? load())[name].value.apply(this, args);
            },
          };
  }
  return descriptors;
}

/** @type {(type: Function, mixins: string) => void} */
function include(type, mixins) {
  for (const mixin of mixins.split(/\s+/))
    Object.defineProperties(type.prototype, (stubs[mixin] ??= makeStubs(mixin)));
}

module.exports = { HANDLED_EVENTS, include };
