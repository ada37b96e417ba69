// Any object with a `then` method is waited for, and the method is called in a microtask.
const kettle = {
  then(whistle) {
    console.log('then is called');
    setTimeout(whistle, 50, 'boiled');
  },
};

Promise.resolve(kettle).then(console.log);
console.log('script ends');
