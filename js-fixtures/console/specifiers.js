// Format specifiers, with too few and too many arguments.
// in: node
console.log('%s|%s|%s|%s|%s', 'a', -0, 1n, null, Symbol('s'));
console.log('%s|%s|%s|%s', { a: { b: 1 } }, [1, [2]], { toString: () => 'own' }, new (class A {})());
console.log('%s|%s', new Date(0), new Map([[1, 2]]));
console.log('%d|%d|%d|%i|%i|%f|%f', '4.5', {}, 2n, '4.5px', -0.5, '4.5px', Symbol('s'));
console.log('%j|%j|%O|%o', { a: [1] }, undefined, { a: { b: { c: { d: 1 } } } }, [1, { a: 'x' }]);
console.log('%cstyled', 'color: red', 'extra', { a: 1 });
console.log('100%% %s %s %x', 'only');
console.log('100%%');
console.log(1, '%s', 'two');
const cycle = {};
cycle.self = cycle;
console.log('%j', cycle);
