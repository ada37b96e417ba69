// `forEach` starts every async callback and waits for none; `for...of` takes them in turn.
// quiet: 400
const pages = ['/slow', '/quick'];
const visit = async (loop, page) => console.log(loop, page, (await fetch(page)).status);

for (const page of pages) await visit('for...of', page);
console.log('after for...of');

pages.forEach(async (page) => {
  await visit('forEach', page);
});
console.log('after forEach');
