// Requests answer in order, after microtasks; a reader waits for the writer that was made before it.
// in: chromium,firefox
// quiet: 1500
import { openNotes } from './lib/database.mjs';

const database = await openNotes();
const writer = database.transaction('notes', 'readwrite');
const reader = database.transaction('notes');
reader.objectStore('notes').count().onsuccess = ({ target }) => console.log('counted', target.result);
for (const text of ['a', 'b']) writer.objectStore('notes').add({ text }).onsuccess = () => console.log('added', text);
writer.oncomplete = () => console.log('written');
reader.oncomplete = () => console.log('read');
setTimeout(() => console.log('timer 0'));
setTimeout(() => console.log('timer 700'), 700);
queueMicrotask(() => console.log('microtask'));
