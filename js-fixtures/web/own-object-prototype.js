// What a program adds to `Object.prototype` doesn't confuse the platform.
// in: chromium,firefox
let sets = 0;
const names = ['parts', 'shadow', 'definition', 'registrations', 'content', 'delay', 'weak'];
for (const name of names) {
  Object.defineProperty(Object.prototype, name, { configurable: true, get: () => 5000, set: () => void sets++ });
}
Object.prototype.get = Object.prototype.extra = function () {};

const list = document.body.appendChild(document.createElement('details'));
list.innerHTML = '<summary class="a">one</summary>';
new MutationObserver(() => {}).observe(list, { attributes: true });
list.addEventListener('toggle', () => seen.push('toggle'));
list.firstChild.classList.add('b');
list.open = true;
const seen = [list.innerHTML, Node.extra === Object.prototype.extra, Object.hasOwn(Node, 'extra')];

setTimeout(() => {
  for (const name of [...names, 'get', 'extra']) delete Object.prototype[name];
  console.log(seen.join(), sets);
}, 50);
