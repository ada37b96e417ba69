// A transaction outlives microtasks and its own requests, but commits while the program awaits anything else.
// in: chromium,firefox
// quiet: 1500
import { openNotes, settled } from './lib/database.mjs';

const transaction = (await openNotes()).transaction('notes', 'readwrite');
transaction.oncomplete = () => console.log('committed');
const notes = transaction.objectStore('notes');
await null;
console.log('after a microtask:', await settled(notes.add({})));
console.log('after a request:', await settled(notes.add({})));
await new Promise((resolve) => setTimeout(resolve, 500));
try {
  notes.add({});
} catch (error) {
  console.log('after a timer:', error.name);
}
