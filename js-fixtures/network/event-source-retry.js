// Without a `retry` field, each browser has its own wait before it reconnects.
// in: chromium,firefox
// quiet: 5600
const source = new EventSource('/once');
let lost;
source.onerror = () => (lost ??= performance.now());
source.onopen = () => {
  if (lost === undefined) return console.log('open');
  console.log(`open again after ${Math.round((performance.now() - lost) / 1000)} s`);
  source.close();
};
