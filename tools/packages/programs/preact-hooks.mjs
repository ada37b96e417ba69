// Preact renders in a microtask, and runs effects after the next frame.
// in: chromium
import { h, render } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

const host = document.body.appendChild(document.createElement('div'));
function List() {
  const [items, setItems] = useState(['a']);
  console.log('render', items.join());
  useLayoutEffect(() => console.log('layout effect', host.textContent), [items]);
  useEffect(() => console.log('effect', host.innerHTML), [items]);
  function add() {
    setItems((old) => [`${old.length}`, ...old]);
    console.log('handler', host.textContent);
    queueMicrotask(() => console.log('microtask', host.textContent));
  }
  const rows = items.map((item) => h('li', { key: item, style: { width: 10 } }, item));
  return h('div', null, h('button', { onClick: add }), h('ul', { class: 'list' }, rows));
}
render(h(List), host);
console.log('mounted', host.textContent);
