step('deferred-1.js');
