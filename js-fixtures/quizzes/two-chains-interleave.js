// Each `then` is queued only when the one before it has run, so two chains take turns.
for (const chain of ['a', 'b']) {
  Promise.resolve()
    .then(() => console.log(`${chain}1`))
    .then(() => console.log(`${chain}2`))
    .then(() => console.log(`${chain}3`));
}
// Output: a1 b1 a2 b2 a3 b3
