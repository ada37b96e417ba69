module.exports = 'as written';
