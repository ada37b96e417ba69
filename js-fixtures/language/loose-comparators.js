// A comparator that isn't a total order still sorts somehow, and every V8 the same way.
// in: chromium,node
const numbers = () => Array.from({ length: 30 }, (_, i) => (i * 7) % 30);
console.log(numbers().sort((a, b) => a > b).join());
console.log(numbers().sort(() => -1).join());
console.log(numbers().toSorted((a, b) => (a % 3 ? a - b : NaN)).join());
console.log([3, , undefined, 1].sort((a, b) => a - b).join(), numbers().sort(() => Math.random() - 0.5).length);
