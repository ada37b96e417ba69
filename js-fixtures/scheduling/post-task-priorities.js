// Priorities order posted tasks around a timer, and a yield resumes ahead of its own priority.
// in: chromium,firefox
setTimeout(() => {
  setTimeout(() => console.log('timer'), 0);
  for (const priority of ['background', 'user-visible', 'user-blocking'])
    scheduler.postTask(() => console.log(priority), { priority });
  scheduler.yield().then(() => console.log('yield'));
}, 60);
