exports.who = 'the manual mock';
