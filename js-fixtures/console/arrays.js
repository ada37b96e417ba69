// More than six short items are set in columns: numbers to the right, anything else to the left.
// in: node
const range = (length, item = (i) => i) => Array.from({ length }, (_, i) => item(i));
console.log(range(6), range(7), range(17, (i) => i ** 3));
console.log(range(102));
console.log({ nested: range(12, (i) => 'ab'.repeat(i % 4)) });
console.log(['宏任务', '微任务', 'a', '渲染', 'frame', '空闲回调', '计时器', 'x']);
console.log(range(7, (id) => ({ id })), [...range(7), 'one item that is much wider than the rest']);
console.log([1, , , 4], Array(5), Object.assign([1, 2], { extra: true }), Object.assign([], { 150: 1 }));
console.log(new Uint8Array(3), new Float64Array([0.5, -0]), new BigInt64Array(1), new Int16Array(0));
console.log(new ArrayBuffer(2), new DataView(new ArrayBuffer(1)));
(function () {
  console.log(arguments);
})(1, 'two');
