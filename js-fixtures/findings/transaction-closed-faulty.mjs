// The transaction commits while the program waits for a timer, so the second write throws.
// in: none
const opening = indexedDB.open('notes');
opening.onupgradeneeded = () => opening.result.createObjectStore('notes', { autoIncrement: true });
await new Promise((resolve) => (opening.onsuccess = resolve));

const notes = opening.result.transaction('notes', 'readwrite').objectStore('notes');
notes.add({ text: 'first' });
await new Promise((resolve) => setTimeout(resolve, 100));
notes.add({ text: 'second' });
