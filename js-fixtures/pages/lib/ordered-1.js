step('ordered-1.js');
