// A form that gives a request its route, for a reader who knows no TOML.

import { element } from '../page/dom.js';
import { say } from '../page/words.js';

/**
 * @param {[method: string, url: string]} request
 * @param {(table: string) => void} onRoute
 */
export function routeForm([method, url], onRoute) {
  const reply = Object.assign(element('input', ''), { name: 'reply', value: '{}' });
  const latency = Object.assign(element('input', ''), {
    name: 'latency',
    value: '100',
    pattern: String.raw`\d+(\.\.\d+)?`,
    required: true,
  });
  const form = element(
    'form',
    'route',
    element('label', '', say('reply'), reply),
    element('label', '', say('latency'), latency),
    element('button', 'chip', say('add-route')),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const fields = { url, method, latency: latency.value.replace(/\d+/g, '$&ms'), text: reply.value };
    // A JSON string is a TOML string.
    const lines = Object.entries(fields).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
    onRoute(['[[route]]', ...lines].join('\n'));
  };
  return form;
}
