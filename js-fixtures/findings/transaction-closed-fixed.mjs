// The wait comes before the transaction, so both writes are in time.
// in: none
const opening = indexedDB.open('notes');
opening.onupgradeneeded = () => opening.result.createObjectStore('notes', { autoIncrement: true });
await new Promise((resolve) => (opening.onsuccess = resolve));

await new Promise((resolve) => setTimeout(resolve, 100));
const notes = opening.result.transaction('notes', 'readwrite').objectStore('notes');
notes.add({ text: 'first' });
notes.add({ text: 'second' });
