// Chromium keeps an interval on its grid, so it wins a tie with a later timeout; elsewhere it slips behind.
// quiet: 400
let calls = 0;
const interval = setInterval(() => {
  console.log('interval', ++calls);
  if (calls === 3) clearInterval(interval);
}, 100);
setTimeout(() => console.log('timeout at 200 ms'), 200);
