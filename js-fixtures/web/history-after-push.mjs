// A traversal that is under way when the page adds an entry.
// in: chromium,firefox
// quiet: 1500
import { sleep } from './lib/ruler.mjs';

onpopstate = (event) => console.log('popstate', event.state);
const push = (name) => history.pushState(name, '', `#${name}`);
await sleep(100);
['a', 'b', 'c'].forEach(push);
history.back();
push('d');
await sleep(800);
console.log('at', history.state);
['e', 'f', 'g'].forEach(push);
history.back();
history.back();
await sleep(800);
console.log('at', history.state);
