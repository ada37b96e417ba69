step('deferred-2.js');
