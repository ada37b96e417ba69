// How many ticks return() takes to pass through an async yield*.
// in: chromium,node
async function* inner() { try { yield 1; } finally { console.log('inner ends'); } }
async function* outer() { try { yield* inner(); } finally { console.log('outer ends'); } }
const iterator = outer();
iterator.next();
iterator.return('early').then(({ value }) => console.log('returned', value));
(async () => { for (let tick = 1; tick < 9; tick++) console.log('tick', await tick); })();
