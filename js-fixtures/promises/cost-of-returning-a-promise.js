// Returning a promise from `then` costs two more microtasks than returning a value, and a thenable one.
let ticks = Promise.resolve();
for (let tick = 1; tick <= 5; tick++) ticks = ticks.then(() => console.log('tick', tick));

const results = { promise: Promise.resolve(), thenable: { then: (resolve) => resolve() }, value: 1 };
for (const [name, result] of Object.entries(results)) {
  Promise.resolve()
    .then(() => result)
    .then(() => console.log('after a', name));
}
