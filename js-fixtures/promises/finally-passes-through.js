// `finally` leaves the value alone, unless its own callback fails.
const order = Promise.resolve('tea');

order.finally(() => (console.log('wash the cup'), 'coffee')).then(console.log);
order.finally(() => Promise.reject('the cup broke')).then(console.log, console.log);
