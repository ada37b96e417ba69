const N = 2000;
const m = {};
for (let i = 0; i < N; i++) m['k' + i] = i;
for (let i = 0; i < N; i++) delete m['k' + i];
