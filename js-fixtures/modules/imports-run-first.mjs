// Imports run before their importer, with no microtask checkpoint in between.
import { name } from './lib/eager.mjs';

console.log('the entry imported', name);
