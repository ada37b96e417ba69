step('async.js');
