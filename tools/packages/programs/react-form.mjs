// React: controlled fields under real typing and clicks, a form action, and Suspense.
// in: chromium
// quiet: 600
import {
  Suspense,
  createElement as h,
  use,
  useActionState,
  useDeferredValue,
  useEffect,
  useState,
} from 'react';
import { createRoot } from 'react-dom/client';

const later = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
function Receipt({ promise }) {
  const text = use(promise);
  useEffect(() => console.log('receipt', document.querySelector('p').outerHTML), []);
  return h('p', { style: { opacity: 0.5, marginTop: 4 } }, text);
}
function Order() {
  const [name, setName] = useState('');
  const [gift, setGift] = useState(false);
  const deferred = useDeferredValue(name);
  const [receipt, action, pending] = useActionState(async (_, data) => {
    console.log('action', `${new URLSearchParams(data)}`);
    await later(50);
    return { promise: later(50, 'thanks') };
  }, null);
  useEffect(() => console.log('effect', name, deferred, gift, pending), [name, deferred, gift, pending]);
  return h(
    'form',
    { action },
    h('input', {
      id: 'name',
      name: 'name',
      value: name,
      onChange: (event) => setName(event.target.value.replace(/\d/, '').toUpperCase()),
      onBlur: (event) => console.log('blur', event.target.value),
    }),
    h('input', { id: 'gift', name: 'gift', type: 'checkbox', checked: gift, onChange: () => setGift(!gift) }),
    h('select', { name: 'size', defaultValue: 'M' }, h('option', null, 'S'), h('option', null, 'M')),
    h('button', { disabled: pending }, 'Order'),
    h(Suspense, { fallback: 'waiting' }, receipt && h(Receipt, receipt)),
  );
}
createRoot(document.body.appendChild(document.createElement('div'))).render(h(Order));
