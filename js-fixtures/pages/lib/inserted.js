step('inserted.js');
