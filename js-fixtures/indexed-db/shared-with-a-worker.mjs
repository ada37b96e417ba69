// A worker writes to the database that the page has open.
// in: chromium,firefox
// quiet: 1500
import { openNotes, settled } from './lib/database.mjs';

const database = await openNotes();
const code = `onmessage = ({ data }) => (indexedDB.open(data).onsuccess = ({ target: { result } }) => {
  const transaction = result.transaction('notes', 'readwrite');
  transaction.objectStore('notes').add({ when: new Date(5), tags: ['from the worker'] });
  transaction.oncomplete = () => postMessage('saved');
});`;
const worker = new Worker(URL.createObjectURL(new Blob([code])));
worker.postMessage(database.name);
worker.onmessage = async ({ data }) => {
  const [note] = await settled(database.transaction('notes').objectStore('notes').getAll());
  console.log(data, note.id, note.when instanceof Date, note.tags instanceof Array, note.tags[0]);
};
