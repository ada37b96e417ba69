// A failed request aborts its transaction, fails the requests behind it, and undoes those before it.
// in: chromium,firefox
// quiet: 1500
import { openNotes, settled } from './lib/database.mjs';

const database = await openNotes();
const store = (mode) => database.transaction('notes', mode).objectStore('notes');
await settled(store('readwrite').add({ tags: ['x', 'y'] }));
const notes = store('readwrite');
notes.put({ id: 1, tags: ['z'] }).onsuccess = () => console.log('replaced');
notes.add({ id: 1 });
notes.add({ id: 2 });
database.onerror = (event) => console.log('error', event.target.error.name);
await new Promise((resolve) => (database.onabort = resolve));
console.log('aborted', notes.transaction.error.name);
const request = store().index('tag').openCursor(null, 'prev');
for (let cursor; (cursor = await settled(request)); cursor.continue()) console.log(cursor.key, cursor.primaryKey);
