// A generator driven by promises keeps step with the async function that it imitates.
function drive(generator) {
  return new Promise((resolve, reject) => {
    const resume = (method) => (input) => {
      try {
        const { done, value } = generator[method](input);
        if (done) resolve(value);
        else Promise.resolve(value).then(resume('next'), resume('throw'));
      } catch (error) {
        reject(error);
      }
    };
    resume('next')();
  });
}

function* imitation() {
  console.log('generator got', yield 1);
  console.log('generator got', yield Promise.resolve(2));
}

async function original() {
  console.log('async got', await 1);
  console.log('async got', await Promise.resolve(2));
}

drive(imitation()).then(() => console.log('generator is done'));
original().then(() => console.log('async is done'));
