// Alpine: effects flush in a microtask, `$nextTick` waits for a timer, and a MutationObserver starts new markup.
// in: chromium
import Alpine from 'alpinejs';

document.body.innerHTML = `<div x-data="{ items: ['a'], draft: '' }" x-effect="console.log('effect', items.length)">
  <input x-model.debounce.80ms="draft" x-init="$watch('draft', (text) => console.log('draft', text))">
  <button @click="items.push(draft); report('handler'); $nextTick(() => report('next tick'))">Add</button>
  <template x-for="item in items"><i x-text="item" :class="{ long: item.length > 1 }"></i></template>
</div>`;
window.report = (when) =>
  console.log(when, [...document.querySelectorAll('i')].map((i) => `${i.textContent}.${i.className}`).join());
Alpine.start();
report('started');
document.body.insertAdjacentHTML('beforeend', `<p x-data x-init="console.log('late component')"></p>`);
console.log('inserted');
