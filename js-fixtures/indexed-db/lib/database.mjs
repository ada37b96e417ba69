export const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export function openNotes() {
  const request = indexedDB.open(`notes ${Math.random()}`);
  request.onupgradeneeded = () =>
    request.result.createObjectStore('notes', { keyPath: 'id', autoIncrement: true }).createIndex('tag', 'tags', { multiEntry: true });
  return settled(request);
}
