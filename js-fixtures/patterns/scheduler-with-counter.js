// Two jobs at a time: each one that ends, well or badly, starts the next.
// quiet: 300
const backlog = [];
let free = 2;

function submit(job) {
  backlog.push(job);
  dispatch();
}

function dispatch() {
  for (; free > 0 && backlog.length > 0; free--) backlog.shift()().then(release).catch(release);
}

function release() {
  free++;
  dispatch();
}

const upload = (name, ms) => async () => {
  console.log('start', name);
  await new Promise((resolve) => setTimeout(resolve, ms));
  console.log(name === 'b' ? 'fail' : 'end', name);
  if (name === 'b') throw new Error('refused');
};

for (const [name, ms] of Object.entries({ a: 240, b: 80, c: 80, d: 160 })) submit(upload(name, ms));
