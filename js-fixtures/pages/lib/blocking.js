step('blocking.js');
