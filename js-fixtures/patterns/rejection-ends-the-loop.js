// One rejection ends a loop of `await`s, which looks like a stuck queue; a `try` inside the loop goes on.
async function send(letter) {
  await new Promise((resolve) => setTimeout(resolve, 10));
  if (letter === 'b') throw new Error('b bounced');
  console.log('sent', letter);
}

async function stopAtFirstFailure() {
  for (const letter of 'abc') await send(letter);
}

async function carryOn() {
  for (const letter of 'abc') {
    try {
      await send(letter);
    } catch (error) {
      console.log('skipped:', error.message);
    }
  }
}

stopAtFirstFailure()
  .catch((error) => console.log('stopped:', error.message))
  .then(carryOn);
