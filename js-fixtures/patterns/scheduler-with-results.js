// Two jobs at a time, and each caller gets its own job's result, after the next job has started.
// quiet: 300
function limiter(free) {
  const backlog = [];
  function dispatch() {
    if (free === 0 || backlog.length === 0) return;
    free--;
    const [job, resolve, reject] = backlog.shift();
    const finish = (settle) => (result) => {
      free++;
      settle(result);
      dispatch();
    };
    job().then(finish(resolve)).catch(finish(reject));
  }
  return (job) =>
    new Promise((resolve, reject) => {
      backlog.push([job, resolve, reject]);
      dispatch();
    });
}

async function upload(name, ms) {
  console.log('start', name);
  await new Promise((resolve) => setTimeout(resolve, ms));
  if (name === 'b') throw new Error('b was refused');
  return name;
}

const limited = limiter(2);
for (const [name, ms] of Object.entries({ a: 240, b: 80, c: 80, d: 160 })) {
  limited(() => upload(name, ms)).then(
    (result) => console.log('result:', result),
    (error) => console.log('error:', error.message),
  );
}
