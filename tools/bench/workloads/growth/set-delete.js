const N = 50000;
const m = new Set();
for (let i = 0; i < N; i++) m.add(i);
for (let i = 0; i < N; i++) m.delete(i);
