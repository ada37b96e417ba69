// A promise is work that has already started: queueing it twice neither delays nor repeats the work.
const download = new Promise((resolve) => {
  console.log('the download starts');
  setTimeout(resolve, 30, 'one file');
});

(async () => {
  console.log('the queue starts');
  for (const job of [() => download, () => download]) console.log('got', await job());
})();
