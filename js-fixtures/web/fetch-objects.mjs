// Headers, Request, Response, Blob and FormData, away from the network.
import { show } from './lib/ruler.mjs';

const headers = new Headers([
  ['B', ' 1 '],
  ['a', '2'],
  ['b', '3'],
]);
show('headers', () => [[...headers], headers.get('B'), headers.has('c')]);
show('bad name', () => headers.set('a b', '1'));
show('bad value', () => headers.set('a', '1\n2'));

const request = new Request('http://a.test/x', { method: 'post', body: new URLSearchParams('a=1'), credentials: 'omit' });
const successor = new Request(request, { cache: 'no-store' });
show('request', () => [successor.method, successor.url, successor.credentials, successor.cache, [...successor.headers]]);
show('its body moved', () => [request.bodyUsed, successor.bodyUsed]);
console.log(await successor.clone().text(), (await successor.formData()).get('a'));
show('clone when used', () => successor.clone());

const summary = (it) => [it.status, it.ok, it.statusText, it.type, it.url, it.redirected, it.body === null, [...it.headers]];
show('empty', () => summary(new Response()));
show('json', () => summary(Response.json(1, { status: 404, statusText: 'Lost' })));
show('error', () => summary(Response.error()));
show('redirect', () => summary(Response.redirect('http://a.test', 301)));
show('immutable', () => Response.error().headers.set('a', '1'));
show('bad status', () => new Response('', { status: 99 }));
show('body with 204', () => new Response('', { status: 204 }));
show('subclass', () => new (class extends Response {})('a') instanceof Response);
const data = await fetch('data:text/plain;base64,77u/aGk=');
show('data URL', () => summary(data).slice(0, 5));
console.log(await data.text(), String(data.bodyUsed));

const blob = new Blob(['é', new Uint8Array([97]), new Blob(['z'])], { type: 'Text/Plain' });
console.log(blob.size, blob.type, await blob.slice(-2).text());
const form = new FormData();
form.append('n', 1);
form.append('f', blob, 'a.txt');
const encoded = new Response(form);
const boundary = encoded.headers.get('content-type').split('boundary=')[1];
const text = await encoded.text();
show('multipart', () => text.replaceAll(boundary, 'B').trimEnd());
