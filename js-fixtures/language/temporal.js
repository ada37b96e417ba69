// Which hosts have Temporal.
// in: chromium,firefox,node
console.log(typeof Temporal);
