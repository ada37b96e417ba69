// Wrapping a promise in `new Promise` gives the same value, a microtask later.
const source = Promise.resolve('value');

new Promise((resolve, reject) => source.then(resolve, reject)).then((value) => console.log('wrapped', value));
source.then((value) => console.log('direct', value));
