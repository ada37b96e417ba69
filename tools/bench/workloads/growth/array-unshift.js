const N = 10000;
const a = [];
for (let i = 0; i < N; i++) a.unshift(i);
