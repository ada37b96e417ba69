// Wrappers that add nothing to the promise inside.
// in: none
const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
const load = () => sleep(10, { ok: true, name: 'Ada' });

new Promise((resolve, reject) => load().then(resolve, reject)); // finds: promise-wrap

new Promise(function (yes, no) { // finds: promise-wrap
  const request = load();
  request.then((user) => yes(user.name)).catch((error) => no(error));
});

new Promise((resolve, reject) => { // finds: promise-wrap
  load().then((user) => {
    if (user.ok) resolve(user);
    else reject(new Error('refused'));
  }, reject);
});

new Promise((resolve) => resolve(load())); // finds: promise-wrap

new Promise((resolve) => { // finds: promise-wrap
  load().then(resolve);
});
