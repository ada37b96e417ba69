exports.save = () => 'saved';
