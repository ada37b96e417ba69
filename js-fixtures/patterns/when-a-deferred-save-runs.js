// A save in a microtask holds up the next task; one in a timer or an idle callback does not.
// in: chromium,firefox
// quiet: 600
const save = (how) => () => {
  localStorage.setItem('saved by', how);
  console.log('saved by', localStorage.getItem('saved by'));
};

setTimeout(() => console.log('a task that was already waiting'));
requestIdleCallback(save('an idle callback'), { timeout: 2000 });
setTimeout(save('a timer'));
queueMicrotask(save('a microtask'));
