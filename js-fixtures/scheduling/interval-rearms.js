// Chromium re-arms an interval before its callback runs, and Firefox after its microtasks.
// in: chromium,firefox
// quiet: 400
setTimeout(() => {
  let calls = 0;
  const interval = setInterval(() => {
    const call = ++calls;
    console.log('interval', call);
    setTimeout(() => console.log('timer', call));
    if (call === 3) clearInterval(interval);
  });
}, 200);
