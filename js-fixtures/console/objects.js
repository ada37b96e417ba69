// Plain data: when it fits on a line, how deep it goes, and how keys and strings are quoted.
// in: node
console.log({}, [], [[]], { a: {} }, [undefined, null, -0, 1n, Symbol('s'), NaN]);
console.log({ a: { b: { c: { d: 1 } } } }, [[[[1]]]], [[[[]]]], { a: { b: { c: {} } } });
console.log({ a: { b: { c: 1 } }, last: 1 }, { a: { b: { c: [1] } }, last: {} });
for (const width of [62, 63, 64, 65]) console.log({ k: 'x'.repeat(width) });
console.log({ 'a-b': 1, 2: 2, $: 3, _x1: 4, 名: 5, '': 6, [Symbol('k')]: 7, ['__proto__']: 8 });
console.log(["it's", `"it's"`, '`"it\'s"`', '\t\n\\\x00\x7f\x9f', '\ud800', '😀']);
console.log({ text: `${'a long first line '.repeat(3)}\n${'and a second one '.repeat(3)}\n` });
console.log({ get a() { return 1; }, set b(_) {}, get c() { return 1; }, set c(_) {} });
console.log(Object.create(null), Object.assign(Object.create(null), { a: 1 }), Object.create({ a: 1 }));
console.log(Object.create(Object.create(null)), { [Symbol.toStringTag]: 'own' }, Math, JSON);

const parent = { name: 'parent', children: [] };
parent.children.push({ parent }, parent.children);
console.log(parent);
