step('module.js');
