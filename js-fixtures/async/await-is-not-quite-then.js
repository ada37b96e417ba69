// The `then` form of an async function takes two more microtasks, and lets an early exception escape.
async function withAwait(load) {
  const text = await load();
  return await Promise.resolve(text.trim());
}

const withThen = (load) =>
  load()
    .then((text) => Promise.resolve(text.trim()))
    .then((text) => text);

let ticks = Promise.resolve();
for (let tick = 1; tick <= 6; tick++) ticks = ticks.then(() => console.log('tick', tick));

for (const form of [withThen, withAwait]) {
  form(async () => 'text').then(() => console.log(form.name, 'is done'));
  try {
    form(null).catch(() => console.log(form.name, 'rejects'));
  } catch {
    console.log(form.name, 'throws');
  }
}
