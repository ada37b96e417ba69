// A handler's value, promise or exception decides the next link of the chain.
const show = (value) => (console.log(value), value);

Promise.resolve(1)
  .then((n) => show(n) + 1)
  .then((n) => Promise.resolve(show(n) * 10))
  .then((n) => {
    throw new RangeError(`${show(n)} is too many`);
  })
  .then(() => show('skipped'))
  .catch((error) => show(error.message) && 'mended')
  .then(show);
