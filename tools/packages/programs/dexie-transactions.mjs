// Dexie keeps a transaction alive across its own promises, rolls back, and tells a live query.
// quiet: 1500
import Dexie, { liveQuery } from 'dexie';

const db = new Dexie(`friends ${Math.random()}`);
db.version(1).stores({ friends: '++id, &name, age' });
await db.friends.bulkAdd([
  { name: 'Ada', age: 36 },
  { name: 'Ben', age: 17 },
]);
await db.transaction('rw', db.friends, async () => {
  const young = await db.friends.where('age').below(18).toArray();
  console.log('young:', young.map(({ name }) => name).join());
  await db.friends.where({ name: 'Ben' }).modify({ age: 18 });
});
await db
  .transaction('rw', db.friends, async () => {
    await db.friends.add({ name: 'Cy', age: 5 });
    await db.friends.add({ name: 'Ada', age: 1 });
  })
  .catch((error) => console.log('rolled back:', error.name));
await db
  .transaction('rw', db.friends, async () => {
    await new Promise((resolve) => setTimeout(resolve, 300));
    await db.friends.clear();
  })
  .catch((error) => console.log('too late:', error.name));
let added = false;
liveQuery(() => db.friends.orderBy('age').keys()).subscribe((ages) => {
  console.log('ages:', ages.join());
  if (!added) added = db.friends.add({ name: 'Di', age: 20 });
});
