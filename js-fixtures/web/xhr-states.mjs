// Every event of an XMLHttpRequest, and where microtasks get a turn.
// in: chromium,firefox
// quiet: 600
import { show, sleep } from './lib/ruler.mjs';

const TYPES = ['readystatechange', 'loadstart', 'progress', 'load', 'error', 'abort', 'timeout', 'loadend'];
async function trace(name, start) {
  const xhr = new XMLHttpRequest();
  const seen = [];
  const note = (text) => seen.push(text);
  for (const type of TYPES) {
    xhr.addEventListener(type, () => {
      note(`${type}(${xhr.readyState},${xhr.status})`);
      queueMicrotask(() => note('+'));
    });
  }
  const ended = new Promise((resolve) => xhr.addEventListener('loadend', resolve));
  start(xhr, note);
  note('sent');
  await ended;
  await sleep(10);
  console.log(`${name}: ${seen.join(' ')} => ${xhr.readyState} ${JSON.stringify(xhr.response)}`);
  return xhr;
}
const get = (xhr, url) => (xhr.open('GET', url), xhr.send());

const done = await trace('json', (xhr) => ((xhr.responseType = 'json'), get(xhr, '/api/user')));
show('headers', () => [done.getResponseHeader('Content-Type'), done.getResponseHeader('x'), done.statusText]);
show('responseText of json', () => done.responseText);
show('send again', () => done.send());
await trace('empty', (xhr) => get(xhr, '/api/empty'));
await trace('dropped', (xhr) => get(xhr, '/api/dropped'));
await trace('timeout', (xhr) => ((xhr.timeout = 20), get(xhr, '/api/slow')));
await trace('abort', (xhr) => (get(xhr, '/api/slow'), setTimeout(() => xhr.abort(), 20)));
await trace('abort at headers', (xhr) => {
  xhr.onreadystatechange = () => xhr.readyState === 2 && xhr.abort();
  get(xhr, '/api/user');
});
await trace('reopen', (xhr) => (get(xhr, '/api/slow'), get(xhr, '/api/user')));
await trace('upload', (xhr, note) => {
  for (const type of TYPES) xhr.upload.addEventListener(type, (event) => note(`upload.${type}(${event.loaded})`));
  xhr.open('POST', '/api/user');
  xhr.send('abc');
});
