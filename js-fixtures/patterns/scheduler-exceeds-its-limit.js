// A woken caller resumes a microtask later, and a newcomer can take the same slot in between.
const sleepers = [];
let free = 1;

async function limited(job) {
  if (free <= 0) await new Promise((wake) => sleepers.push(wake));
  free--;
  try {
    return await job();
  } finally {
    free++;
    sleepers.shift()?.();
  }
}

function work(name) {
  console.log('start', name, 'with', free, 'slots left');
  return new Promise((resolve) => setTimeout(resolve, 40));
}

let first;
limited(() => (first = work('first')));
limited(() => work('sleeper'));
first.then(() => limited(() => work('newcomer')));
