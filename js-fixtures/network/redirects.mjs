// What a redirect does to a response and to the method, in each mode.
// in: chromium,firefox
// quiet: 600
async function show(name, url, init) {
  try {
    const response = await fetch(url, init);
    const { status, type, redirected } = response;
    console.log(name, status, type, new URL(response.url).pathname, redirected, await response.text());
  } catch (error) {
    console.log(name, error.name);
  }
}
const post = { method: 'POST', body: 'a' };
await show('followed', '/302');
await show('a POST after 302', '/302', post);
await show('a POST after 307', '/307', post);
await show('a PUT after 303', '/303', { ...post, method: 'PUT' });
await show('manual', '/302', { redirect: 'manual' });
await show('error', '/302', { redirect: 'error' });
await show('endless', '/round');
await show('no location', '/nowhere');
await show('a file beside the page', 'lib/greeting.txt');

const xhr = new XMLHttpRequest();
xhr.onload = () => console.log('XMLHttpRequest', new URL(xhr.responseURL).pathname, xhr.responseText);
xhr.open('GET', '/302');
xhr.send();
