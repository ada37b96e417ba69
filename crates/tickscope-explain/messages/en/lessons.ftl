# The lessons. An id starts with the name of the lesson's fixture.

basic-order-title = Script, microtasks, task
basic-order-point = The script runs to its end. Then every microtask runs, and only then does the loop take a task, such as a timer.

microtasks-between-timers-title = A checkpoint after every task
microtasks-between-timers-point = Each timer is a task of its own, so its microtasks run before the next timer.

nested-microtask-title = Microtasks that queue microtasks
nested-microtask-point = The checkpoint ends only when the queue is empty, so a late arrival still goes before any task.

timers-around-a-message-title = Timers and messages
timers-around-a-message-point = Each source of tasks has its own queue, and the host chooses between them. Chromium goes by the order of queueing; Firefox runs all its due timers first.
timers-around-a-message-myth = A message always runs before a 0 ms timer.
timers-around-a-message-truth = In both browsers, the timer that was set before it goes first.

nesting-clamp-title = The 4 ms clamp
nesting-clamp-point = Timers that nest deeply are made to wait at least 4 ms.
nesting-clamp-myth = It starts at the fifth timer.
nesting-clamp-truth = It does in Firefox; in Chromium it starts at the seventh.

real-and-scripted-click-title = A real click and click()
real-and-scripted-click-point = Microtasks run whenever the call stack is empty: between the listeners of a real click, but not of `click()`.

next-tick-in-a-module-title = nextTick on Node
next-tick-in-a-module-point = Node runs a module from a microtask, so its promises go first. Choose `.cjs` to see the other order.
next-tick-in-a-module-myth = `nextTick` always runs before promises.
next-tick-in-a-module-truth = It does in CommonJS, but not at the top of a module.

executor-runs-at-once-title = An executor runs at once
executor-runs-at-once-point = The function given to `new Promise` is part of the script. Only the callbacks wait.

settled-and-pending-title = Settled or pending
settled-and-pending-point = `then` queues its callback at once on a settled promise, and only at `resolve` on a pending one.

settles-once-title = A promise settles once
settles-once-point = Only the first `resolve` or `reject` counts, and neither ends the function.

late-catch-on-each-host-title = How late a catch may be
late-catch-on-each-host-point = A browser reports a lost rejection from a task of its own. Node doesn't wait that long.
late-catch-on-each-host-myth = A rejection must be handled within one microtask.
late-catch-on-each-host-truth = Any number will do, and in a browser a 0 ms timer is usually in time too.

two-chains-interleave-title = Chains take turns
two-chains-interleave-point = Each `then` is queued only when the one before it has run, so two chains interleave.

await-plain-value-title = await always pauses
await-plain-value-point = Even a plain value is awaited in a microtask, and the caller goes on meanwhile.

await-is-not-quite-then-title = await is not quite then
await-is-not-quite-then-point = The two forms give the same result, but not at the same tick, and not for an early exception.
await-is-not-quite-then-myth = An async function is the same as a `then` chain.
await-is-not-quite-then-truth = The chain can take two more microtasks.

serial-and-parallel-title = One by one, or all at once
serial-and-parallel-point = Awaiting requests in turn adds their waits up; `Promise.all` overlaps them. The scenario says how long each takes.

for-each-does-not-wait-title = forEach doesn't wait
for-each-does-not-wait-point = `forEach` starts every async callback and waits for none; `for...of` takes them in turn.

cost-of-returning-a-promise-title = The cost of returning a promise
cost-of-returning-a-promise-point = A promise that is returned from `then` has to be adopted, and that takes microtasks.
cost-of-returning-a-promise-myth = It costs one extra microtask.
cost-of-returning-a-promise-truth = It costs two.

spinner-hidden-in-a-frame-title = A spinner that is never seen
spinner-hidden-in-a-frame-point = Frame callbacks run before the paint. It takes two nested ones to have a paint between them.
spinner-hidden-in-a-frame-myth = Hiding it in `requestAnimationFrame` lets it show.
spinner-hidden-in-a-frame-truth = It is hidden before the first paint.

scheduler-exceeds-its-limit-title = A limit that leaks
scheduler-exceeds-its-limit-point = A woken caller resumes a microtask later, and a newcomer can take its slot in between.
scheduler-exceeds-its-limit-myth = A scheduler written with `await` acts like one with a counter.
scheduler-exceeds-its-limit-truth = This one runs two jobs under a limit of one.

timeout-vs-response-buggy-title = A race
timeout-vs-response-buggy-point = The usual order passes. The scenario gives the request a range of latencies, and one of them breaks the program.
