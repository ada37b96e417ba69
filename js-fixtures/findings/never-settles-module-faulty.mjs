// A module that waits for ever, in a program that also listens for input.
// in: none
addEventListener('click', () => console.log('click'));

console.log('starting');
await new Promise(() => {}); // finds: never-settles
console.log('started');
