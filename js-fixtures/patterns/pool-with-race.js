// A pool that awaits `Promise.race` for a slot keeps results in order, and starts nothing after a failure.
// quiet: 300
async function mapTwoAtATime(items, work) {
  const busy = new Set();
  const all = [];
  for (const item of items) {
    const job = Promise.resolve(item)
      .then(work)
      .finally(() => busy.delete(job));
    all.push(job);
    if (busy.add(job).size === 2) await Promise.race(busy);
  }
  return Promise.all(all);
}

async function wait(ms) {
  console.log('start', ms);
  if (ms < 0) throw new RangeError(`cannot wait ${ms} ms`);
  await new Promise((resolve) => setTimeout(resolve, ms));
  console.log('end', ms);
  return ms;
}

mapTwoAtATime([200, 40, 50], wait)
  .then((results) => console.log('results:', results.join()))
  .then(() => mapTwoAtATime([-1, 30, 20], wait))
  .catch((error) => console.log(error.message));
