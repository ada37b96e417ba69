// `require` runs an ES module on the spot too, unless it has a top-level `await`.
process.nextTick(() => console.log('main: tick'));
console.log('main', require('./lib/greeting.mjs').greeting);
try {
  require('./lib/waiting.mjs');
} catch (error) {
  console.log(error.code);
}
