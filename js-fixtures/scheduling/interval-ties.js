// When a later tick of an interval ties with another timer, the one that was set first goes first.
// in: chromium
// quiet: 400
setTimeout(() => {
  let ticks = 0;
  setTimeout(() => console.log('timeout set before'), 20);
  const interval = setInterval(() => {
    console.log('tick', ++ticks);
    if (ticks === 2) clearInterval(interval);
  }, 10);
  setTimeout(() => console.log('timeout set after'), 20);
}, 100);
