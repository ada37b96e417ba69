// Pyramids whose inner handlers need nothing from the outer ones.
// in: none
const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
const next = (value) => sleep(10, value + 1);

next(0).then((one) => {
  next(one).then((two) => { // finds: nested-then
    next(two).then((three) => console.log(three));
  });
});

next(10).then((a) => next(a).then((b) => console.log(b))); // finds: nested-then

next(20)
  .then(function (a) {
    console.log(a);
    return next(a).then(next).then(console.log); // finds: nested-then
  })
  .catch(console.log);
