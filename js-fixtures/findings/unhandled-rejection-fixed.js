// Rejections that get a handler in time, though not always at once.
// in: none
const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
const failAfter = (ms) => sleep(ms).then(() => Promise.reject(new Error('failed')));

Promise.reject('bare').catch(console.log);

(async () => {
  const early = Promise.reject('early');
  await null;
  try {
    await early;
  } catch (reason) {
    console.log(reason);
  }
  await Promise.allSettled([failAfter(10), failAfter(20)]);
  console.log(await Promise.race([sleep(10, 'won'), failAfter(20)]));
})();
