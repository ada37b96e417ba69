/** The events for which elements and documents have an `on…` property. */
const HANDLED_EVENTS = `abort animationend animationiteration animationstart auxclick beforeinput beforetoggle blur
  cancel canplay change click close contextmenu copy cut dblclick drag dragend dragenter dragleave dragover dragstart
  drop ended error focus input formdata invalid keydown keypress keyup load mousedown mouseenter mouseleave mousemove mouseout
  mouseover mouseup paste pause play pointercancel pointerdown pointerenter pointerleave pointermove pointerout
  pointerover pointerup reset resize scroll scrollend select selectionchange slotchange submit timeupdate toggle
  transitioncancel transitionend transitionrun transitionstart wheel`;

module.exports = { HANDLED_EVENTS };
