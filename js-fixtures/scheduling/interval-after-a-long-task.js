// After a delay, Chromium's interval returns to its grid; Firefox and Node count from the late call.
// quiet: 600
let calls = 0;
const interval = setInterval(() => {
  console.log('interval', ++calls);
  if (calls === 2) clearInterval(interval);
}, 100);
setTimeout(() => console.log('timeout at 340 ms'), 340);

const start = Date.now();
while (Date.now() - start < 270);
