// A body that comes after its headers, in pieces.
// in: chromium,firefox
// quiet: 1500
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const outcome = (promise) => promise.then((value) => `ok ${value}`, (error) => error.name);
async function pieces(stream) {
  const seen = [];
  const reader = stream.getReader();
  for (let read; !(read = await reader.read()).done; ) seen.push(new TextDecoder().decode(read.value));
  return seen.join('|');
}

const slow = fetch('/slow-body').then((response) => response.json());
const quick = fetch('/quick').then((response) => response.json());
await Promise.all([slow, quick].map(async (body) => console.log('body', await body)));

console.log('as it comes:', await pieces((await fetch('/pieces')).body));
console.log('whole:', await (await fetch('/pieces')).text());

const late = await fetch('/pieces');
await sleep(400);
console.log('read late:', await pieces(late.body));

const original = await fetch('/pieces');
const copy = original.clone();
console.log('cloned:', ...(await Promise.all([pieces(copy.body), original.text()])));

const controller = new AbortController();
const reader = (await fetch('/pieces', controller)).body.getReader();
await reader.read();
setTimeout(() => controller.abort(), 20);
console.log('aborted between pieces:', await outcome(reader.read()));

const canceled = (await fetch('/pieces')).body.getReader();
await canceled.read();
await canceled.cancel();
console.log('canceled:', (await canceled.read()).done);
