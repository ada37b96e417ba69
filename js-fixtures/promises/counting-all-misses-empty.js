// An `all` that only counts results never settles for an empty list, where `Promise.all` does at once.
function countingAll(promises) {
  const values = [];
  let missing = promises.length;
  return new Promise((resolve, reject) => {
    for (const [index, promise] of promises.entries()) {
      promise.then((value) => {
        values[index] = value;
        if (--missing === 0) resolve(values);
      }, reject);
    }
  });
}

countingAll([Promise.resolve('a')]).then((values) => console.log('counting, one:', values.length));
countingAll([]).then((values) => console.log('counting, none:', values.length));
Promise.all([]).then((values) => console.log('native, none:', values.length));
