const N = 50000;
new Headers({ name: 'a' + ' '.repeat(N) + 'b' });
