exports.who = 'the real one';
