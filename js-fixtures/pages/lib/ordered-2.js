step('ordered-2.js');
