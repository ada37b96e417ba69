step('written.js');
