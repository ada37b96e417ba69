// Groups, counters and tables. A Chinese character takes two columns.
// in: node
console.group('outer');
console.log('two\nlines', { a: 1 });
console.groupCollapsed();
console.count();
console.count('x');
console.count();
console.countReset();
console.count();
console.groupEnd();
console.table([{ 任务: '微任务', order: 1 }, { 任务: 'timer', late: true }, 7]);
console.groupEnd();
console.groupEnd();
console.table({ row: { a: { x: 1, y: 2, z: 3 }, b: [1, 2, 3, 4], c: 0 } }, ['b', 'a']);
console.table([[1, 2], ['a']]);
console.table(new Map([['k', { v: 1 }]]));
console.table(new Set(['s']));
console.table([]);
console.table('not a table');
console.dir({ a: { b: { c: { d: 1 } } } }, { depth: null });
console.dir('text');
console.assert(true, 'not shown');
