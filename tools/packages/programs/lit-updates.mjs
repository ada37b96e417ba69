// Lit batches property changes into one update in a microtask; a child updates after its parent.
// in: chromium
import { LitElement, css, html } from 'lit';

class Badge extends LitElement {
  static properties = { count: { type: Number, reflect: true } };
  static styles = css`
    b {
      color: red;
    }
  `;
  render() {
    console.log('render badge', this.count);
    return html`<b>${this.count}</b><slot @slotchange=${() => console.log('slotchange')}></slot>`;
  }
}
class Counter extends LitElement {
  static properties = { count: { state: true } };
  constructor() {
    super();
    this.count = 0;
  }
  async addTwo() {
    this.count++;
    this.count++;
    Promise.resolve().then(() => console.log('microtask'));
    await this.updateComplete;
    const badge = this.renderRoot.querySelector('x-badge');
    await badge.updateComplete;
    console.log('complete', badge.getAttribute('count'), badge.renderRoot.querySelector('b').textContent);
  }
  render() {
    console.log('render counter', this.count);
    return html`<button @click=${this.addTwo} ?disabled=${this.count > 0}>Add</button
      ><x-badge .count=${this.count}>left</x-badge>`;
  }
  updated(changed) {
    console.log('updated', [...changed.keys()].join());
  }
}
customElements.define('x-badge', Badge);
customElements.define('x-counter', Counter);
const counter = document.body.appendChild(new Counter());
console.log('appended');
setTimeout(() => [1, 2].forEach(() => counter.renderRoot.querySelector('button').click()), 50);
