// Handlers that start a promise and return nothing.
// in: none
import publish, { save } from './lib/store.mjs';

const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));

await Promise.resolve(new Response('{}'))
  .then((response) => {
    response.json(); // finds: forgotten-return
  })
  .then((body) => console.log(body));

await sleep(10, 'draft')
  .then(function (draft) {
    save(draft); // finds: forgotten-return
    console.log('saving');
  })
  .then(() => console.log('saved?'));

function release(draft) {
  if (draft) publish(draft); // finds: forgotten-return
}
await sleep(10, 'draft').then(release);

await Promise.reject('offline').catch(() => {
  sleep(10).then(() => console.log('retried')); // finds: forgotten-return
});

sleep(10)
  .then(async () => {
    Promise.all([save('a'), save('b')]); // finds: forgotten-return
  })
  .catch(console.log);
