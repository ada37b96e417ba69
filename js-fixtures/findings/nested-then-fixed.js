// A flat chain, and nesting that has a reason.
// in: none
const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
const next = (value) => sleep(10, value + 1);

next(0).then(next).then(console.log);

next(10).then((a) => next(a).then((b) => console.log('needs both', a, b)));

next(20).then((a) => next(a).then(console.log).catch(() => 'only this part is optional'));

next(30).then((a) => {
  if (a > 100) return 'cached';
  return next(a).then(console.log);
});

next(40).then((a) => Promise.all([1, 2].map((n) => next(a + n).then(console.log))));

next(50).then(() => {
  Promise.resolve().then(() => console.log('a microtask later'));
});
