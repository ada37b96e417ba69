// Chromium lets a timeout of 32 ms or more wait up to 8 ms for short timers, so the interval gets a sixth tick.
// quiet: 400
// in: chromium
let ticks = 0;
const interval = setInterval(() => ticks++, 10);
setTimeout(() => {
  clearInterval(interval);
  console.log(ticks, 'ticks');
}, 55);
