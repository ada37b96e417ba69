// The progress of an XMLHttpRequest whose body comes in pieces. Pieces less than 50 ms apart share an event.
// in: chromium,firefox
// quiet: 1200
async function trace(name, url, start = () => {}) {
  const seen = [];
  const xhr = new XMLHttpRequest();
  xhr.onreadystatechange = () => seen.push(`state ${xhr.readyState} "${xhr.responseText}"`);
  for (const type of ['progress', 'load', 'abort', 'timeout', 'loadend'])
    xhr.addEventListener(type, (event) => seen.push(`${type} ${event.loaded}/${event.total}`));
  xhr.open('GET', url);
  xhr.send();
  start(xhr);
  await new Promise((resolve) => xhr.addEventListener('loadend', resolve));
  console.log(`${name}: ${seen.join(', ')}`);
}

await trace('slow', '/slow');
await trace('quick', '/quick');
await trace('aborted', '/slow', (xhr) => (xhr.onprogress = () => setTimeout(() => xhr.abort(), 20)));
await trace('a timeout set after send', '/slow', (xhr) => (xhr.timeout = 130));
