// Only the first `resolve` or `reject` counts, in an executor and in a thenable, and neither returns.
function changeOfMind(resolve, reject) {
  resolve('yes');
  console.log('still running after resolve');
  reject('no');
}

const report = (name, promise) =>
  promise.then(
    (value) => console.log(name, 'fulfilled:', value),
    (reason) => console.log(name, 'rejected:', reason),
  );

report('thenable', Promise.resolve({ then: changeOfMind }));
report('executor', new Promise(changeOfMind));
