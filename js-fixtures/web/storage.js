// localStorage as a list of items and as an object.
// in: chromium,firefox
localStorage.clear();
localStorage.count = 1;
localStorage.setItem('getItem', null);
console.log(typeof localStorage.count, typeof localStorage.getItem, localStorage.getItem('getItem'), localStorage.length);
localStorage.removeItem('getItem');
console.log(JSON.stringify(localStorage), String('count' in localStorage), String(sessionStorage.getItem('count')));
delete localStorage.count;
try {
  localStorage.setItem('big', 'x'.repeat(6 * 1024 * 1024));
} catch (error) {
  console.log(error.name, localStorage.length);
}
