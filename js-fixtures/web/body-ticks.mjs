// How long it takes to read a body that is already in memory.
// quiet: 400
import { measure } from './lib/ruler.mjs';

const post = (body) => new Request('http://example.test/', { method: 'POST', body });
for (const read of ['text', 'json', 'arrayBuffer', 'blob']) {
  await measure(`Response ${read}`, () => new Response('[1]')[read]());
}
await measure('Request text', () => post('a').text());
await measure('no body', () => new Response().text());
await measure('no body as JSON', () => new Response().json());
await measure('empty body', () => new Response('').text());
await measure('bad JSON', () => new Response('{').json());
await measure('bytes', () => new Response(new Uint8Array(2)).text());
await measure('form', () => new Response(new URLSearchParams('a=1')).formData());
await measure('Response.json', () => Response.json([1]).json());
await measure('second read', () => {
  const response = new Response('a');
  response.text();
  return response.text();
});
await measure('clone', () => new Response('a').clone().text());
await measure('cloned', () => {
  const response = new Response('a');
  response.clone();
  return response.text();
});
await measure('Blob body', () => new Response(new Blob(['a'])).text());
await measure('Blob text', () => new Blob(['a']).text());
await measure('Blob arrayBuffer', () => new Blob(['a']).arrayBuffer());
await measure('bad URL', () => fetch('http://['));
await measure('GET with a body', () => fetch('data:,a', { body: 'a' }));
await measure('aborted already', () => fetch('data:,a', { signal: AbortSignal.abort() }));
await measure('data URL', () => fetch('data:,a'));
await measure('aborted at once', () => {
  const controller = new AbortController();
  const response = fetch('data:,a', { signal: controller.signal });
  controller.abort();
  return response;
});
const fetched = await fetch('data:,[1]');
await measure('fetched body', () => fetched.json());
