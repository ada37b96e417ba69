// An async function's `return` fulfils its promise and its `throw` rejects it; a returned promise is slowest.
const functions = {
  returnsPromise: async () => Promise.resolve('promise'),
  awaitsPromise: async () => await Promise.resolve('awaited'),
  returnsValue: async () => 'value',
  async throws() {
    throw 'thrown';
  },
};

for (const [name, call] of Object.entries(functions)) {
  call().then(
    (value) => console.log(name, 'fulfilled:', value),
    (reason) => console.log(name, 'rejected:', reason),
  );
}
