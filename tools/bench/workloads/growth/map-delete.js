const N = 50000;
const map = new Map(Array.from({ length: N }, (_, i) => [i, i]));
for (let i = 0; i < N; i++) map.delete(i);
