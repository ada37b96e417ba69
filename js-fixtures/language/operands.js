// Operands are read from left to right, also where one of them assigns to another.
function assigned(a) { return a + (a = 5); }
function after() { let i = 1; return i + i++; }
function compared() { let i = 1; return i < ++i; }
function converted() { let s = '1'; return typeof s++; }
function compound() { let x = 1; x += x++; return x; }
function swapped() { let a = 1, b = 2; return a + ([a, b] = [b, a])[0] * 10 + a; }
console.log(assigned(1), after(), compared(), converted(), compound(), swapped());
console.log(eval('(() => { let i = 1; return i + i++; })()'), new Function('let i = 1; return i + i++')());
