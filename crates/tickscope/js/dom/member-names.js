/** The events for which elements and documents have an `on…` property. */
const HANDLED_EVENTS = `abort animationend animationiteration animationstart auxclick beforeinput beforetoggle blur
  cancel canplay canplaythrough durationchange emptied loadeddata loadedmetadata loadstart
  playing progress ratechange seeked seeking stalled suspend volumechange waiting
  change click close contextmenu copy cut dblclick drag dragend dragenter dragleave dragover dragstart
  drop ended error focus input formdata invalid keydown keypress keyup load mousedown mouseenter mouseleave mousemove mouseout
  mouseover mouseup paste pause play pointercancel pointerdown pointerenter pointerleave pointermove pointerout
  pointerover pointerup reset resize scroll scrollend select selectionchange slotchange submit timeupdate toggle
  transitioncancel transitionend transitionrun transitionstart wheel animationcancel beforematch contextlost contextrestored
  cuechange gotpointercapture lostpointercapture securitypolicyviolation selectstart webkitanimationend
  webkitanimationiteration webkitanimationstart webkittransitionend`;

/** Those that only the window has. `body` stands in for it. */
const WINDOW_EVENTS = `afterprint beforeprint beforeunload hashchange languagechange message messageerror offline online
  pagehide pageshow popstate rejectionhandled storage unhandledrejection unload`;

const ARIA_TEXTS =
  `Atomic AutoComplete Busy Checked ColCount ColIndex ColIndexText ColSpan Current Description Disabled Expanded
  HasPopup Hidden Invalid KeyShortcuts Label Level Live Modal MultiLine MultiSelectable Orientation Placeholder PosInSet
  Pressed ReadOnly Relevant Required RoleDescription RowCount RowIndex RowIndexText RowSpan Selected SetSize Sort ValueMax ValueMin ValueNow
  ValueText`.replace(/\w+/g, 'aria$&');
const ARIA_ELEMENTS =
  `ActiveDescendantElement ControlsElements DescribedByElements DetailsElements ErrorMessageElements
  FlowToElements LabelledByElements OwnsElements`.replace(/\w+/g, 'aria$&');

module.exports = { HANDLED_EVENTS, WINDOW_EVENTS, ARIA_TEXTS, ARIA_ELEMENTS };
