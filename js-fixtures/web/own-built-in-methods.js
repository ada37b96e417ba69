// The platform calls none of the methods that a program puts in place of the built-in ones.
// in: chromium,firefox
const { apply, ownKeys, getOwnPropertyDescriptor, defineProperty } = Reflect;
const log = console.log;
const called = Object.create(null);
let spying = false;

const spies = [
  [Array.prototype, 'at concat every filter find findLast flatMap forEach includes indexOf join map pop push slice some sort splice'],
  [String.prototype, 'endsWith includes match replace slice split startsWith toLowerCase trim'],
  [Function.prototype, 'apply bind call'],
  [Map.prototype, 'delete forEach get has'],
  [Promise.prototype, 'then'],
  [Object, 'assign create defineProperty entries keys'],
  [Array, 'from isArray'],
  [Promise, 'reject resolve'],
  [JSON, 'parse'],
  [Date, 'now'],
];
for (const [holder, names] of spies) {
  for (const name of names.split(' ')) {
    const original = getOwnPropertyDescriptor(holder, name).value;
    const value = function (...args) {
      if (spying) called[name] = true;
      return apply(original, this, args);
    };
    defineProperty(holder, name, { value });
  }
}

setTimeout(async () => {
  spying = true;
  document.body.innerHTML = '<form><input name="a" value="1"><button class="x y">Go</button></form>';
  const form = document.querySelector('form');
  let seen = '';
  new MutationObserver((records) => (seen += ` ${records[0].type}`)).observe(form, { attributes: true, subtree: true });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    seen += new FormData(form).get('a');
  });
  form.lastChild.classList.toggle('y');
  form.lastChild.style.color = 'red';
  form.lastChild.click();
  const response = new Response('{"b":2}', { headers: { 'X-A': 'c' } });
  const { b } = await response.json();
  seen += ` ${b} ${response.headers.get('x-a')} ${structuredClone({ d: [3] }).d[0]} ${new URL('/e?f=4', 'http://h').searchParams.get('f')}`;
  spying = false;
  log(seen);
  log('called:', ownKeys(called).join());
});
