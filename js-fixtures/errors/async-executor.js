// An async executor's exception rejects the executor's own promise, so the outer one never settles.
// in: chromium,firefox
addEventListener('unhandledrejection', (event) => console.log('unhandled:', event.reason));

const connect = () => Promise.reject('refused');
let outer = 'pending';

new Promise(async (resolve) => resolve(await connect())).then(
  () => (outer = 'fulfilled'),
  () => (outer = 'rejected'),
);
setTimeout(() => console.log('the outer promise is', outer), 60);
