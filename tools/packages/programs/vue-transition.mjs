// Vue: a compiled template with `v-model`, and a <Transition> that waits for a CSS transition to end.
// in: chromium
// quiet: 400
import { createApp, nextTick, ref, watch } from 'vue/dist/vue.esm-bundler.js';

document.body.innerHTML = `<style>
  .v-enter-active, .v-leave-active { transition: opacity 100ms }
  .v-enter-from, .v-leave-to { opacity: 0 }
</style><div id="app"></div>`;
createApp({
  template: `<input v-model.trim="draft" @keyup.enter="shown = true"> <button @click="hide">Hide</button>
    <Transition @enter="note('enter', $event)" @after-enter="note('entered', $event)" @after-leave="note('left', $event)">
      <p v-if="shown" :title="draft">{{ draft }} &amp; co</p>
    </Transition>`,
  setup() {
    const [draft, shown] = [ref(''), ref(false)];
    watch(draft, (text) => console.log('draft', text));
    async function hide() {
      shown.value = false;
      await nextTick();
      console.log('leaving', document.querySelector('p').className);
    }
    return {
      draft,
      shown,
      hide,
      note: (what, element) => console.log(what, element.outerHTML, element.isConnected),
    };
  },
}).mount('#app');
