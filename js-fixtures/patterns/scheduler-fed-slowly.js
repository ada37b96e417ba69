// Jobs that arrive one timer apart still keep to the limit, and to their order.
// quiet: 300
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const backlog = [];
let running = 0;

async function work() {
  running++;
  while (backlog.length > 0) {
    console.log('job', backlog.shift(), 'with', running, 'running');
    await sleep(100);
  }
  running--;
}

(async () => {
  for (let job = 1; job <= 4; job++) {
    backlog.push(job);
    if (running < 2) work();
    await sleep(0);
  }
})();
