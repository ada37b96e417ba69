// `Promise.all` takes as long over plain values as over fulfilled promises.
Promise.all(['a', Promise.resolve('b')]).then((values) => console.log('mixed', values.join()));
Promise.all(['a', 'b'].map((value) => Promise.resolve(value))).then((values) =>
  console.log('promises', values.join()),
);
Promise.all([]).then(() => console.log('empty'));
