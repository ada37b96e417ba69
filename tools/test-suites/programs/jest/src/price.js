const { rate } = require('./rate');

exports.price = (amount) => amount * rate();
