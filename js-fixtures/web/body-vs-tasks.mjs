// Where the task that reads a body falls among a timer and a message.
// in: chromium
// quiet: 500
import { sleep } from './lib/ruler.mjs';

async function race(name, read) {
  await sleep(30);
  const order = [];
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => order.push('message');
  setTimeout(() => order.push('earlier timer'));
  const done = read().then(() => order.push('body'));
  setTimeout(() => {
    order.push('later timer');
    setTimeout(() => order.push('nested timer'));
  });
  port2.postMessage(0);
  await done;
  await sleep(30);
  console.log(`${name}: ${order.join(', ')}`);
}
await race('in memory', () => new Response('a').text());
await race('JSON', () => new Response('1').json());
await race('no body', () => new Response().text());
const fetched = await fetch('/api/a');
await race('fetched long ago', () => fetched.text());
await race('blob', () => new Blob(['a']).text());
await race('data URL', () => fetch('data:,a'));
await race('digest', () => crypto.subtle.digest('SHA-256', new Uint8Array(1)));
const order = [];
const fresh = await fetch('/api/a');
setTimeout(() => order.push('earlier timer'));
fresh.text().then(() => order.push('body'));
setTimeout(() => order.push('later timer'));
await sleep(50);
console.log(`just fetched: ${order.join(', ')}`);
