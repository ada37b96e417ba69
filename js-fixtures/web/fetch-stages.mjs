// What a fetched response does between its headers and its end.
// in: chromium
// quiet: 500
import { race, sleep } from './lib/ruler.mjs';

const outcome = (promise) => promise.then((value) => `ok ${value}`, (error) => `${error.name ?? error}`);
const cases = {
  async 'clone read first'(note) {
    const response = await fetch('/api/a');
    const copy = response.clone();
    await Promise.all([copy.text().then(() => note('copy')), response.text().then(() => note('original'))]);
  },
  async 'two bodies'(note) {
    const [a, b] = await Promise.all([fetch('/api/a'), fetch('/api/a?2')]);
    await sleep(20);
    b.text().then(() => note('b'));
    a.json().then(() => note('a'));
  },
  async 'reader'(note) {
    const response = await fetch('/api/a');
    const reader = response.body.getReader();
    note(`${response.bodyUsed} ${await outcome(response.text())}`);
    const { value } = await reader.read();
    note(`${value.constructor.name} ${response.bodyUsed} ${(await reader.read()).done}`);
  },
  async 'decoded in a pipe'(note) {
    const response = await fetch('/api/a');
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) note(text);
  },
  async 'abort after the body'(note) {
    const controller = new AbortController();
    const response = await fetch('/api/a', controller);
    const text = await response.text();
    controller.abort();
    note(text);
  },
  async 'abort long after the headers'(note) {
    const controller = new AbortController();
    const response = await fetch('/api/a', { signal: controller.signal });
    await sleep(20);
    controller.abort('mine');
    note(await outcome(response.text()));
  },
  async 'abort while reading'(note) {
    const controller = new AbortController();
    const response = await fetch('/api/a', { signal: controller.signal });
    const text = outcome(response.text());
    controller.abort('mine');
    note(await text);
  },
  async 'abort against its listener'(note) {
    const controller = new AbortController();
    controller.signal.onabort = () => (note('listener'), queueMicrotask(() => note('its microtask')));
    fetch('/api/slow', { signal: controller.signal }).catch(() => note('rejected'));
    controller.abort();
    queueMicrotask(() => note('microtask'));
  },
  async 'timeout against its listener'(note) {
    const signal = AbortSignal.timeout(20);
    signal.onabort = () => (note('listener'), queueMicrotask(() => note('its microtask')));
    note(await outcome(fetch('/api/slow', { signal })));
  },
  async 'no content'(note) {
    const response = await fetch('/api/none');
    note(`${response.status} ${response.body} ${await outcome(response.json())} ${response.bodyUsed}`);
  },
  async 'a response and overdue timers'(note) {
    fetch('/api/a').then(() => note('response'));
    setTimeout(() => note('timer 0'));
    setTimeout(() => note('timer 60'), 60);
    for (const end = Date.now() + 80; Date.now() < end; );
  },
  async 'a failure, among timers'(note) {
    fetch('/api/broken').catch((error) => note(error.name));
    setTimeout(() => note('timer'));
  },
  async 'XHR and microtasks'(note) {
    const request = new XMLHttpRequest();
    for (const type of ['readystatechange', 'load', 'loadend']) {
      request.addEventListener(type, () => {
        if (request.readyState < 4) return;
        note(type);
        queueMicrotask(() => note('microtask'));
        setTimeout(() => note('timer'));
      });
    }
    request.open('GET', '/api/a');
    request.send();
  },
};
for (const [name, start] of Object.entries(cases)) await race(name, (note) => start(note).catch((error) => note(`throws ${error.name}`)), 150);
