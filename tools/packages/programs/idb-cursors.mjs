// idb wraps requests in promises, and its transactions end as the browser's do.
// quiet: 1500
import { deleteDB, openDB } from 'idb';

const name = `library ${Math.random()}`;
const db = await openDB(name, 1, {
  upgrade: (db) => db.createObjectStore('books', { keyPath: 'isbn' }).createIndex('year', 'year'),
  blocking() {
    console.log('asked to close');
    db.close();
  },
});
const writing = db.transaction('books', 'readwrite');
await Promise.all([3, 1, 2].map((isbn) => writing.store.add({ isbn, year: 2000 - isbn })));
await writing.done;
for await (const cursor of db.transaction('books').store.index('year')) console.log(cursor.key, cursor.value.isbn);
console.log(await db.countFromIndex('books', 'year', IDBKeyRange.lowerBound(1998)));
await deleteDB(name);
console.log('deleted');
