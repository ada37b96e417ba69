// The same work in slices of at most 50 ms, and a long wait that blocks nothing.
// in: none
const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
function work(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end);
}

(async () => {
  for (const slice of [30, 40, 50]) {
    work(slice);
    await sleep(0);
  }
  await sleep(500);
  console.log('done');
})();
