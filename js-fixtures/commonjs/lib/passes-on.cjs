const reset = () => {};
module.exports = { reset, ...require('./counter.cjs') };
