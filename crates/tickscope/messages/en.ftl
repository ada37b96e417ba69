# The findings. An id starts with its rule's name.

repeated = { $message } ({ $times } times)

async-executor = an error thrown in an async executor doesn't reject the promise: none was lost in this run
async-executor-lost = an error thrown in an async executor doesn't reject the promise: one was lost at { $time }
async-executor-help = drop `new Promise`, and make this an async function that returns the value
async-executor-label = the executor

async-for-each = nothing waits for the promises of this `{ $name }` callback
async-for-each-unfinished = : it returned at { $time } with { $count } { $count ->
    [one] call
   *[other] calls
  } unfinished
async-for-each-ended = , and the last ended at { $time }
async-for-each-help = use `for…of` with `await` for one at a time, or `await Promise.all(items.map(…))` for all at once
async-for-each-label = this returns a promise

forgotten-return = the chain doesn't wait for this promise: { $happened }
forgotten-return-early = it went on at { $time }, with the work still running until { $done }
forgotten-return-undefined = it went on at { $time } with `undefined`
forgotten-return-uncalled = the handler wasn't called in this run
forgotten-return-help = `return` it; if it is meant to run on its own, put `void` before it
forgotten-return-next = this doesn't wait for it
forgotten-return-catch = this won't see it fail

long-task = one task held the loop for { $time }
long-task-microtasks = , with { $count } slow { $count ->
    [one] microtask
   *[other] microtasks
  }
long-task-delayed = : { $label } waited { $time }
long-task-frame = : a change to the page waited { $time } for its frame
long-task-harmless = : nothing waited in this run, but any input would have
long-task-help = split the work, and yield between the parts with `setTimeout`; a promise alone doesn't yield
long-task-loop = the time goes here
long-task-waiter = this had to wait

microtask-starvation = this keeps queueing more: { $count } { $kind }{ $count ->
    [one] {""}
   *[other] s
  } in a row kept { $starved } waiting, until a limit stopped the run
microtask-starvation-microtask = microtask
microtask-starvation-next-tick = `nextTick` callback
microtask-starvation-other-work = other work
microtask-starvation-help = let tasks run now and then: `await new Promise((resolve) => setTimeout(resolve))`
microtask-starvation-label = this never got its turn

nested-then = `then` handlers nest { $depth } deep where a flat chain would do: { $happened }
nested-then-cut-off = this one ran at { $time }, cut off from the outer chain
nested-then-independent = this one ran at { $time }, and needs nothing from the one around it
nested-then-uncalled = this one wasn't called in this run
nested-then-help = return the inner promise, and move its `.then(…)` to the outer chain
nested-then-label = the outer chain

never-painted = { $what } at { $time }, but { $when } undid that before any paint
never-painted-class = `{ $target }` got the class `{ $value }`
never-painted-style = `{ $target }` got `{ $name }: { $value }`
never-painted-text = `{ $target }` got the text `{ $value }`
never-painted-added = `{ $target }` was added
never-painted-shown = `{ $target }` was shown
never-painted-same-task = the same task
never-painted-frame = a frame callback
never-painted-microtask = a microtask
never-painted-later-task = a later task
never-painted-help = let a frame be painted first: `await new Promise((r) => requestAnimationFrame(() => setTimeout(r)))`
never-painted-label = undone here

never-settles = this `await` never resumes: it has waited since { $time }, and nothing is left to run
never-settles-help = see that every path calls `resolve` or `reject`, failures and early returns too
never-settles-promise = this promise stays pending
never-settles-cancelled = the work behind it was cancelled here
never-settles-caller = so this waits for ever too

promise-wrap = this `new Promise` only forwards another promise
promise-wrap-ran = , as it did at { $time }
promise-wrap-pending = , and would stay pending if that one failed
promise-wrap-help = use the inner promise itself, with `.then(…)` if its value needs changing
promise-wrap-label = already a promise

serial-awaits = { $count } independent waits ran one after another: `Promise.all` would save { $saved }, taking { $together } in place of { $serial }
serial-awaits-help = start them together: `const [a, b] = await Promise.all([first(), second()])`
serial-awaits-label = then { $time } here

transaction-closed = this uses a transaction at { $time }, when it is no longer active: one commits by itself once its requests are done
transaction-closed-help = await only its own requests inside a transaction; fetch or wait first, or begin another afterwards
transaction-closed-began = the transaction began here
transaction-closed-waited = the program waited here

unhandled-rejection = a promise was rejected at { $time } with `{ $reason }`, and nothing handled it
unhandled-rejection-help = end the chain with `.catch(…)`, or `await` the promise inside `try`
unhandled-rejection-late = a promise was rejected at { $time } with `{ $reason }`, and its handler came too late, at { $handled }
unhandled-rejection-late-help = add the handler as soon as the promise exists; wait for several at once with `Promise.all` or `allSettled`
unhandled-rejection-lost = the rejection got as far as here
unhandled-rejection-caller = during this call
unhandled-rejection-handler = the late handler
