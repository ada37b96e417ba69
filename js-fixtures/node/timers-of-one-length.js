// Node keeps a list for each delay. When several are overdue it finishes a list before it starts the next.
// in: node
const block = (ms) => {
  for (const end = Date.now() + ms; Date.now() < end; );
};
setTimeout(() => console.log('10 ms, due at 10'), 10);
setTimeout(() => console.log('25 ms, due at 25'), 25);
block(40);
setTimeout(() => console.log('10 ms, due at 50'), 10);
block(40);
