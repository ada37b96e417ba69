// Loops that wait, and callbacks that are left to run on purpose.
// in: none
const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
const upload = (name) => sleep(10, name);

function notify(listeners) {
  listeners.forEach(async (listener) => {
    try {
      await listener();
    } catch (error) {
      console.log(error);
    }
  });
}

const cursor = {
  async forEach(visit) {
    for (const row of ['c']) await visit(row);
  },
};

(async () => {
  for (const name of ['a', 'b']) console.log(await upload(name));
  await Promise.all(['a', 'b'].map(async (name) => await upload(name)));
  await cursor.forEach(async (row) => console.log(await upload(row)));
  ['d'].forEach((name) => upload(name).then(console.log));
  notify([() => upload('e')]);
})();
