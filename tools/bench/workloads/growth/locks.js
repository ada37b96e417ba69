const N = 2000;
for (let i = 0; i < N; i++) navigator.locks.request('a', async () => {});
