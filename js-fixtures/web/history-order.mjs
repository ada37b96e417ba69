// Fragment changes and history traversal within one document.
// in: chromium,firefox
// quiet: 500
import { freshTask, show } from './lib/ruler.mjs';

const here = () => location.pathname + location.search + location.hash;
onpopstate = (event) => console.log('popstate', JSON.stringify(event.state), here());
onhashchange = (event) => console.log('hashchange', new URL(event.oldURL).hash, 'to', new URL(event.newURL).hash);
async function step(name, act) {
  setTimeout(() => console.log('earlier timer'));
  act();
  console.log(name, 'returned', here(), JSON.stringify(history.state));
  setTimeout(() => console.log('later timer'));
  await freshTask(150);
}
await freshTask(100);
history.replaceState(null, '', '/start');
await step('pushState', () => history.pushState({ page: 1 }, '', '/one?a=1'));
await step('hash', () => (location.hash = 'top'));
await step('same hash', () => (location.hash = 'top'));
await step('back', () => history.back());
await step('back', () => history.back());
await step('go', () => history.go(2));
await step('forward at the end', () => history.forward());
show('other origin', () => history.pushState(null, '', 'http://elsewhere.test/'));
