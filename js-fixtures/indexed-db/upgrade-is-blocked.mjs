// An upgrade waits until the open connection closes.
// in: chromium,firefox
// quiet: 1500
import { openNotes } from './lib/database.mjs';

const old = await openNotes();
old.onversionchange = ({ oldVersion, newVersion }) => console.log('versionchange', oldVersion, newVersion);
const request = indexedDB.open(old.name, 2);
request.onblocked = () => {
  console.log('blocked');
  old.close();
};
request.onupgradeneeded = () => {
  console.log('upgradeneeded');
  request.transaction.oncomplete = () => console.log('complete');
};
request.onsuccess = () => console.log('success', request.result.version);
