console.log('start');
setTimeout(() => console.log('timer'), 0);

async function work() {
  console.log('work begins');
  await null;
  console.log('work resumes');
}

Promise.resolve()
  .then(() => {
    console.log('first');
    return Promise.resolve();
  })
  .then(() => console.log('second'));

work().then(() => console.log('work is done'));
setTimeout(() => console.log('later'), 100);
console.log('end');
