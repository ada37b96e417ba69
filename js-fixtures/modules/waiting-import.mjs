// A module that awaits holds up its importer, but not its siblings.
import './lib/waiting.mjs';
import './lib/eager.mjs';

console.log('the entry runs');
