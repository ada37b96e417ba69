// A failure skips every later step, in a chain and after `await` alike; the chain pays a microtask for each.
const step = (name) => () => console.log(name);

Promise.reject('offline')
  .then(step('parse'))
  .then(step('store'))
  .catch((reason) => console.log('the chain caught', reason));

async function sync() {
  try {
    await Promise.reject('offline');
    step('parse')();
  } catch (reason) {
    console.log('await caught', reason);
    return 'cached copy';
  } finally {
    console.log('finally');
  }
}
sync().then(console.log);
