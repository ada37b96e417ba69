const { chromiumInterface } = require('native:web');

/** @type {(name: string) => string[]} The events for which an interface has an `on…` property of its own. */
const eventsOf = (name) =>
  chromiumInterface(name)
    ?.filter((it) => it.startsWith('on'))
    .map((it) => it.slice(2)) ?? [];

/** Those of elements and documents. */
const HANDLED_EVENTS = eventsOf('HTMLElement');
/** `body` stands in for the window. */
const WINDOW_EVENTS = eventsOf('HTMLBodyElement');

const ARIA_TEXTS =
  `Atomic AutoComplete BrailleLabel BrailleRoleDescription Busy Checked ColCount ColIndex ColIndexText ColSpan Current Description Disabled Expanded
  HasPopup Hidden Invalid KeyShortcuts Label Level Live Modal MultiLine MultiSelectable Orientation Placeholder PosInSet
  Pressed ReadOnly Relevant Required RoleDescription RowCount RowIndex RowIndexText RowSpan Selected SetSize Sort ValueMax ValueMin ValueNow
  ValueText`.replace(/\w+/g, 'aria$&');
const ARIA_ELEMENTS =
  `ActiveDescendantElement ControlsElements DescribedByElements DetailsElements ErrorMessageElements
  FlowToElements LabelledByElements OwnsElements`.replace(/\w+/g, 'aria$&');

module.exports = { HANDLED_EVENTS, WINDOW_EVENTS, ARIA_TEXTS, ARIA_ELEMENTS };
