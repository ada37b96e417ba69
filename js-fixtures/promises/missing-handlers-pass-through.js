// A link without the right handler passes a value or a reason on, and takes a microtask to do it.
Promise.resolve('value').then(null).catch(console.log).then('not a function').then(console.log);
Promise.reject('reason').then(String).then(String).catch(console.log);
