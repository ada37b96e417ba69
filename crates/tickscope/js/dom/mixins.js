// Which file holds each mixin, and its members. Methods end in `()`.

const { ARIA_ELEMENTS, ARIA_TEXTS, HANDLED_EVENTS } = require('./member-names.js');
const { declareMixins } = require('./members.js');

declareMixins(() => require('./node-editing.js'), {
  NodeEditing: 'appendChild() insertBefore() removeChild() replaceChild() cloneNode() normalize()',
  ChildNode: 'before() after() replaceWith() remove()',
  ParentNode: 'append() prepend() replaceChildren() moveBefore()',
});
declareMixins(() => require('./node-relations.js'), {
  NodeRelations:
    'childNodes baseURI hasChildNodes() contains() getRootNode() compareDocumentPosition() isSameNode() isEqualNode()',
  ElementSiblings: 'previousElementSibling nextElementSibling',
  ElementChildren: 'children firstElementChild lastElementChild childElementCount',
});
declareMixins(() => require('./queries.js'), {
  Queries: 'querySelector() querySelectorAll() getElementsByTagName() getElementsByClassName()',
  Matching: 'matches() closest()',
});
declareMixins(() => require('./attributes.js'), {
  Attributes: `attributes hasAttributes() getAttributeNames() getAttributeNS() setAttributeNS() removeAttributeNS()
    hasAttributeNS() getAttributeNode() setAttributeNode() removeAttributeNode() toggleAttribute() dataset`,
});
declareMixins(() => require('./token-list.js'), { ClassList: 'classList', RelList: 'relList' });
declareMixins(() => require('./style.js'), { InlineStyle: 'style' });
declareMixins(() => require('./markup.js'), {
  InnerHTML: 'innerHTML',
  Markup: 'outerHTML insertAdjacentHTML() insertAdjacentElement() insertAdjacentText()',
});
declareMixins(() => require('./rendered-text.js'), { RenderedText: 'innerText' });
declareMixins(() => require('./shadow.js'), {
  ShadowHost: 'attachShadow() shadowRoot',
  Slottable: 'assignedSlot',
  Slot: 'assignedNodes() assignedElements()',
});
declareMixins(() => require('./geometry.js'), {
  Geometry: `getBoundingClientRect() getClientRects() checkVisibility() clientWidth clientHeight clientTop clientLeft
    offsetWidth offsetHeight offsetTop offsetLeft offsetParent scrollWidth scrollHeight scrollTop scrollLeft scroll()
    scrollTo() scrollBy() scrollIntoView()`,
});
declareMixins(() => require('./focus.js'), {
  Focusable: 'focus() blur() tabIndex contentEditable isContentEditable',
  FocusScope: 'activeElement',
});
declareMixins(() => require('./click.js'), { Clickable: 'click()' });
declareMixins(() => require('./handlers.js'), {
  Handlers: HANDLED_EVENTS.replace(/\w+/g, 'on$&'),
  BodyHandlers: 'onload onerror onfocus onblur onresize onscroll',
});
declareMixins(() => require('./document-factory.js'), {
  DocumentFactory: `createElementNS() createComment() createDocumentFragment() createProcessingInstruction() createAttribute()
    createEvent() createRange() createTreeWalker() importNode() adoptNode() implementation`,
});
declareMixins(() => require('./document-details.js'), {
  DocumentDetails: `title doctype compatMode characterSet contentType URL documentURI location referrer cookie hidden visibilityState scrollingElement
    hasFocus() getSelection() forms images links scripts getElementsByName() write() writeln() onreadystatechange onvisibilitychange`,
});
declareMixins(() => require('./control-members.js'), {
  Control: 'form labels',
  TextControl: 'type defaultValue selectionStart selectionEnd select() setSelectionRange() setRangeText()',
  Input: 'checked indeterminate valueAsNumber',
  Button: 'type',
  Label: 'control',
  FieldSet: 'elements',
  Output: 'value defaultValue',
  Gauge: 'value max',
});
declareMixins(() => require('./value.js'), { Value: 'value' });
declareMixins(() => require('./validation.js'), {
  Validation: 'validity validationMessage willValidate checkValidity() reportValidity() setCustomValidity()',
});
declareMixins(() => require('./select.js'), {
  Select: 'type value options length selectedIndex selectedOptions item() add() remove()',
  Option: 'value text label selected index',
});
declareMixins(() => require('./form.js'), {
  Form: 'elements length method submit() requestSubmit() reset() checkValidity() reportValidity()',
});
declareMixins(() => require('./disclosure.js'), {
  Dialog: 'returnValue show() showModal() close() requestClose()',
});
declareMixins(() => require('./images.js'), { ImageLoading: 'complete decode()' });
declareMixins(() => require('./element-members.js'), {
  Hyperlink: 'origin protocol host hostname port pathname search hash toString()',
  TextHolder: 'text',
  Script: 'async',
  Template: 'content',
  Table: 'rows tBodies tHead tFoot insertRow() deleteRow()',
  TableRow: 'cells rowIndex insertCell()',
});
declareMixins(() => require('./style-sheet.js'), {
  StyleOwner: 'sheet',
  StyleScope: 'styleSheets adoptedStyleSheets',
});
declareMixins(() => require('./aria.js'), { Aria: `${ARIA_TEXTS} ${ARIA_ELEMENTS}` });
declareMixins(() => require('./element-internals.js'), { InternalsHost: 'attachInternals()' });
declareMixins(() => require('./popover.js'), {
  Popover: 'popover showPopover() hidePopover() togglePopover()',
  PopoverInvoker: 'popoverTargetElement',
});
declareMixins(() => require('./frames.js'), { Frame: 'contentDocument contentWindow' });
declareMixins(() => require('./media.js'), {
  Media:
    'paused ended readyState networkState error duration currentTime currentSrc muted volume playbackRate play() pause() load() canPlayType()',
});
