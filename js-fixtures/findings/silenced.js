// Comments silence a rule on one line, and no other rule or line.
// in: none
Promise.reject('a'); // tickscope-disable-line unhandled-rejection -- the page reports these itself

// tickscope-disable-next-line promise-wrap, async-executor
new Promise(async (resolve) => resolve());
new Promise(async (resolve) => resolve()); // finds: async-executor

/* tickscope-disable-next-line */
Promise.reject('b');

// tickscope-disable-next-line long-task
Promise.reject('c'); // finds: unhandled-rejection

Promise.reject('// tickscope-disable-line'); // finds: unhandled-rejection
