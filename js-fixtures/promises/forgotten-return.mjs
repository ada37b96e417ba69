// A handler that starts work without returning it leaves the chain to go on without the result.
// quiet: 400
const loadName = () =>
  fetch('/api/user')
    .then((response) => response.json())
    .then((user) => user.name);

await Promise.resolve()
  .then(() => loadName())
  .then((name) => console.log('returned:', name));

await Promise.resolve()
  .then(() => {
    loadName().then((name) => console.log('too late:', name));
  })
  .then((name) => console.log('forgotten:', name));
