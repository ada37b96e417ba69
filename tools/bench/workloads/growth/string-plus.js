const N = 200000;
let s = '';
for (let i = 0; i < N; i++) s += '<li>item ' + i + '</li>';
console.log(s.length);
