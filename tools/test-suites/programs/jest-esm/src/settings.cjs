exports.retries = 3;
