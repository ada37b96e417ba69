console.log('counter: body', require.main === module);
process.nextTick(() => console.log('counter: tick'));
let count = 0;
exports.next = () => ++count;
