// Handlers that return their promise, or leave it on purpose.
// in: none
const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
const save = (item) => sleep(30, item);
const track = (name) => sleep(5, name);

sleep(10, 'draft')
  .then((draft) => {
    track('opened');
    return save(draft);
  })
  .then(async (draft) => {
    await save(draft);
  })
  .then(() => {
    void track('saved');
  })
  .then(() => {
    track('closed').catch(console.log);
  })
  .then(() => console.log('done'));

sleep(10).then(() => {
  save('nothing follows this link');
});

async function poll(rounds) {
  sleep(10)
    .then(() => {
      if (rounds > 0) poll(rounds - 1);
    })
    .catch(console.log);
}
poll(1);
