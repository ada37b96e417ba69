// The script and a 0 ms timer both run while an async function waits for the first of two requests.
// quiet: 400
const getJson = async (url) => (await fetch(url)).json();

async function showShelf() {
  console.log('1 ask for the reader');
  const reader = await getJson('/api/reader');
  console.log('4 the reader is', reader.name);
  const books = await getJson(`/api/shelves/${reader.shelf}`);
  console.log('5 the shelf holds', books.length);
}

showShelf();
console.log('2 the script goes on');
setTimeout(() => console.log('3 a timer'));
