// `Promise.try` calls its function at once; `withResolvers` lets other code settle a promise.
// in: chromium,firefox
const reply = Promise.withResolvers();
reply.promise.then(console.log);
setTimeout(reply.resolve, 0, 'settled from a timer');

Promise.try(() => {
  console.log('called at once');
  JSON.parse('{');
}).catch((error) => console.log('rejected with', error.name));
console.log('script ends');
