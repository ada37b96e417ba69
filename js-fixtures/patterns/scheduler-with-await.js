// Two jobs at a time: a caller that finds no slot awaits a promise, which a finishing job resolves.
// quiet: 300
const sleepers = [];
let free = 2;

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

async function upload(name, ms) {
  console.log('start', name);
  await new Promise((resolve) => setTimeout(resolve, ms));
  if (name === 'b') throw new Error('b was refused');
  return name;
}

for (const [name, ms] of Object.entries({ a: 240, b: 80, c: 80, d: 160 })) {
  limited(() => upload(name, ms)).then(
    (result) => console.log('result:', result),
    (error) => console.log('error:', error.message),
  );
}
