// A browser goes on after an unhandled rejection; Node exits.
setTimeout(() => console.log('still here'), 30);
Promise.reject(new Error('nobody is listening'));
console.log('script ends');
