const N = 1000;
const ul = document.body.appendChild(document.createElement('ul'));
const add = (i) => {
  const li = document.createElement('li');
  li.id = 'i' + i;
  li.textContent = 'x' + i;
  return ul.appendChild(li);
};
for (let i = 0; i < N; i++) add(i);
for (let i = 0; i < N; i++) {
  document.head.appendChild(document.createElement('style')).textContent = `.c${i}{color:red}`;
  getComputedStyle(ul).color;
}
