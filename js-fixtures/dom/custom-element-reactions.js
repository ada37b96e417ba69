// Reactions wait for the end of the outermost method, and one inside a callback empties only its own element's queue.
// in: chromium,firefox
class Item extends HTMLElement {
  static observedAttributes = ['title'];
  constructor() {
    super();
    console.log('construct', this.id || 'new');
  }
  connectedCallback() {
    console.log('connected', this.id);
    if (this.id === 'a' && this.nextSibling) this.nextSibling.title = 'from a';
  }
  disconnectedCallback() {
    console.log('disconnected', this.id, 'in', this.parentNode?.nodeName);
  }
  adoptedCallback() {
    console.log('adopted', this.id);
  }
  attributeChangedCallback(name, old, value) {
    console.log('changed', this.id, value);
  }
}
customElements.whenDefined('x-item').then(() => console.log('defined'));
customElements.define('x-item', Item);

const holder = document.createElement('div');
holder.innerHTML = '<x-item id="a"></x-item><x-item id="b" title="t"></x-item><x-item id="c"></x-item>';
console.log('-- insert');
document.body.append(holder);
console.log('-- move two');
document.body.append(holder.lastChild, holder.children[1]);
console.log('-- adopt');
document.implementation.createHTMLDocument().body.append(holder);

console.log('-- a form control');
class Field extends HTMLElement {
  static formAssociated = true;
  internals = this.attachInternals();
  formAssociatedCallback(form) {
    console.log('associated', form?.nodeName);
  }
  formDisabledCallback(disabled) {
    console.log('disabled', disabled);
  }
  formResetCallback() {
    console.log('reset');
  }
}
customElements.define('x-field', Field);
const form = document.body.appendChild(document.createElement('form'));
form.innerHTML = '<fieldset><x-field name="f"></x-field></fieldset>';
const field = form.querySelector('x-field');
field.internals.setFormValue('1');
field.internals.states.add('busy');
console.log(new FormData(form).get('f'), field.matches(':state(busy)'));
form.firstChild.disabled = true;
form.reset();

console.log('-- a built-in');
class Fancy extends HTMLButtonElement {
  connectedCallback() {
    console.log('fancy', this.type);
  }
}
customElements.define('x-fancy', Fancy, { extends: 'button' });
document.body.append(document.createElement('button', { is: 'x-fancy' }), new Fancy());
