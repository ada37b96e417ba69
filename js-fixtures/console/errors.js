// An error prints its stack, then the properties that the stack doesn't tell. The frames are fixed here.
// in: node
const framed = (error) => Object.assign(error, { stack: `${error.stack.split('\n')[0]}\n    at here` });
const bare = (error) => Object.assign(error, { stack: error.stack.split('\n')[0] });
class TimeoutError extends Error {}
class Failure extends Error {}

console.log(framed(new Error('plain')), bare(new TypeError('no frames')), bare(new Error()));
console.log(bare(new TimeoutError('late')), bare(new Failure('odd name')));
console.log(Object.assign(framed(new Error('coded')), { code: 'E_CODE' }));
console.log(framed(new Error('outer', { cause: framed(new Error('inner', { cause: 42 })) })));
console.log(framed(new AggregateError([bare(new Error('a')), 'b'], 'all failed')));
console.log({ status: 'rejected', reason: framed(new Error('nested')) }, [bare(new RangeError('short'))]);
