// Which file holds each mixin, and its members. Methods end in `()`.

const { ARIA_ELEMENTS, ARIA_TEXTS, HANDLED_EVENTS, WINDOW_EVENTS } = require('./member-names.js');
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
  Queries:
    'querySelector() querySelectorAll() getElementsByTagName() getElementsByTagNameNS() getElementsByClassName()',
  Matching: 'matches() webkitMatchesSelector() closest()',
});
declareMixins(() => require('./attributes.js'), {
  Attributes: `attributes hasAttributes() getAttributeNames() getAttributeNS() setAttributeNS() removeAttributeNS()
    hasAttributeNS() getAttributeNode() getAttributeNodeNS() setAttributeNode() setAttributeNodeNS()
    removeAttributeNode() toggleAttribute() dataset`,
});
declareMixins(() => require('./token-list.js'), {
  ClassList: 'classList part',
  RelList: 'relList',
  Sandbox: 'sandbox',
  OutputFor: 'htmlFor',
});
declareMixins(() => require('./style.js'), { InlineStyle: 'style' });
declareMixins(() => require('./markup.js'), {
  InnerHTML: 'innerHTML',
  Markup: 'outerHTML insertAdjacentHTML() insertAdjacentElement() insertAdjacentText()',
});
declareMixins(() => require('./rendered-text.js'), { RenderedText: 'innerText outerText' });
declareMixins(() => require('./shadow.js'), {
  ShadowHost: 'attachShadow() shadowRoot',
  Slottable: 'assignedSlot',
  Slot: 'assignedNodes() assignedElements()',
});
declareMixins(() => require('./geometry.js'), {
  Geometry: `getBoundingClientRect() getClientRects() checkVisibility() clientWidth clientHeight clientTop clientLeft
    scrollWidth scrollHeight scrollTop scrollLeft scroll()
    scrollTo() scrollBy() scrollIntoView() scrollIntoViewIfNeeded() currentCSSZoom`,
  Offsets: 'offsetWidth offsetHeight offsetTop offsetLeft offsetParent',
  HitTesting: 'elementFromPoint() elementsFromPoint()',
});
declareMixins(() => require('./focus.js'), {
  Focusable: 'focus() blur() tabIndex contentEditable isContentEditable',
  FocusScope: 'activeElement',
});
declareMixins(() => require('./click.js'), { Clickable: 'click()' });
declareMixins(() => require('./handlers.js'), {
  Handlers: `on${HANDLED_EVENTS.join(' on')}`,
  BodyHandlers: `on${WINDOW_EVENTS.join(' on')}`,
});
declareMixins(() => require('./document-factory.js'), {
  DocumentFactory: `createElementNS() createComment() createDocumentFragment() createProcessingInstruction() createAttribute()
    createAttributeNS() createCDATASection() createEvent() createRange() createNodeIterator() createTreeWalker() 
    importNode() adoptNode() implementation`,
});
declareMixins(() => require('./document-details.js'), {
  DocumentDetails: `title doctype compatMode characterSet charset inputEncoding dir contentType URL documentURI location referrer cookie hidden visibilityState scrollingElement
    hasFocus() getSelection() forms images links scripts embeds plugins anchors
    applets clear() captureEvents() releaseEvents() all fullscreen fullscreenEnabled fonts domain designMode fullscreenElement pointerLockElement prerendering wasDiscarded getElementsByName() write() writeln() onreadystatechange onvisibilitychange`,
});
declareMixins(() => require('./control-members.js'), {
  Control: 'form labels',
  TextControl:
    'type defaultValue selectionStart selectionEnd selectionDirection select() setSelectionRange() setRangeText()',
  TextArea: 'textLength',
  Button: 'type',
  Label: 'control form',
  Legend: 'form',
  FieldSet: 'elements type',
  Output: 'value defaultValue type',
  Gauge: 'value max labels',
  Meter: 'min low high optimum',
  Progress: 'position',
});
declareMixins(() => require('./input-members.js'), {
  Input: 'checked indeterminate files list valueAsNumber valueAsDate stepUp() stepDown()',
});
declareMixins(() => require('./namespaces.js'), {
  NamespaceLookup: 'lookupPrefix() lookupNamespaceURI() isDefaultNamespace()',
});
declareMixins(() => require('./pointer-capture.js'), {
  PointerCapture: 'setPointerCapture() releasePointerCapture() hasPointerCapture()',
});
declareMixins(() => require('./value.js'), { Value: 'value' });
declareMixins(() => require('./validation.js'), {
  Validation: 'validity validationMessage willValidate checkValidity() reportValidity() setCustomValidity()',
});
declareMixins(() => require('./select.js'), {
  Select: 'type value options length selectedIndex selectedOptions item() namedItem() add() remove()',
  OptionMembers: 'value text label selected index form',
});
declareMixins(() => require('./form.js'), {
  Form: 'elements length method enctype submit() requestSubmit() reset() checkValidity() reportValidity()',
});
declareMixins(() => require('./disclosure.js'), {
  Dialog: 'returnValue show() showModal() close() requestClose()',
});
declareMixins(() => require('./images.js'), {
  ImageLoading: 'complete currentSrc naturalWidth naturalHeight decode()',
});
declareMixins(() => require('./element-members.js'), {
  Hyperlink: 'origin protocol username password host hostname port pathname search hash toString()',
  TextHolder: 'text',
  Script: 'async',
  Template: 'content',
  DataList: 'options',
  ImageMap: 'areas',
  GlobalAttributes: 'draggable spellcheck translate',
});
declareMixins(() => require('./tables.js'), {
  Rows: 'rows insertRow() deleteRow()',
  Table: `caption tHead tFoot tBodies createCaption() createTHead() createTFoot() createTBody() deleteCaption()
    deleteTHead() deleteTFoot()`,
  TableRow: 'cells rowIndex sectionRowIndex insertCell() deleteCell()',
  TableCell: 'cellIndex',
});
declareMixins(() => require('./style-sheet.js'), {
  StyleOwner: 'sheet',
  StyleScope: 'styleSheets adoptedStyleSheets',
});
declareMixins(() => require('./animatable.js'), {
  Animatable: 'animate() getAnimations()',
  AnimationScope: 'getAnimations()',
  DocumentAnimations: 'timeline',
});
declareMixins(() => require('./view-transition.js'), {
  ViewTransitions: 'startViewTransition() activeViewTransition',
});
declareMixins(() => require('./xpath.js'), {
  XPathEvaluator: 'createExpression() createNSResolver() evaluate()',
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
    'buffered played seekable paused ended seeking readyState networkState error duration currentTime currentSrc muted volume playbackRate play() pause() load() canPlayType()',
});
