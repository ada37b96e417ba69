# Why a step is next, and why one line came before another.

worker-starts = The worker starts here. It has a loop of its own, and nothing else waits for it.
program-starts = The program starts here, and runs to its end before anything that it queues.
final-check = The run is over, so the scenario's `assert` is checked.

module-is-a-microtask = Node runs a module's body as a microtask, and finishes all microtasks before it turns to { $rival }.
microtasks-go-on = Node is already running microtasks, and finishes them all before it turns to { $rival }.
oldest-microtask = It is now the oldest microtask, and the loop cannot go on until none is left
microtask-after-ticks = No nextTick callback is left, and microtasks come next, before any task
first-microtask = The call stack is empty, and microtasks run before any task
oldest-tick = It is now the oldest nextTick callback, and Node runs them all in one go
tick-after-microtasks = No microtask is left, and Node looks at its nextTick queue before any task
first-tick = The call stack is empty, and Node runs nextTick callbacks before microtasks and tasks
so-it-still-waits = { $clause }, so { $rival } still waits.
so-it-waits = { $clause }, so { $rival } has to wait.

frame-paints = The frame's callbacks are done, so the browser brings the screen up to date.
frame-goes-on = One frame runs every callback that was requested before it began, in order.
frame-resumes = No microtask is left, so the same frame goes on to its next callback.
next-script = The program is still loading, and this is the next script in order.
task-goes-on = The same task goes on to its next callback, with no other task in between.
task-resumes = The stack emptied between two callbacks of one task, so microtasks ran; now the task goes on.

after-start-up = start-up takes 1 ms, and then { $arrival }
after-a-pause = nothing is ready until, { $time } later, { $arrival }
after-microtasks = no microtask is left, and { $arrival }
timer-is-due = this timer is due
response-arrives = this response arrives
operation-finishes = this operation finishes
user-acts = the user acts
frame-is-due = a frame is due, which runs its callbacks before it paints
paint-is-due = a frame is due, so the browser brings the screen up to date
loop-is-idle = the loop has time to spare
only-task = this is the only task that is ready
in-phase = Node's loop reaches its { $phase } phase: { $clause }.
the-input = The input is `{ $label }`.
race-of-two = This is a race: either may go first.
race-with = This is a race: { $rival } may go first instead.
overtakes = it goes ahead of { $loser }, which is ready too but waits because { $rule }
overtakes-others = { $clause }, and others wait likewise
late-frame = this frame was requested { $time } ago, but nothing interrupts running code
late-task = it has been ready for { $time }, but nothing interrupts running code
waited-for-microtasks = it waited for { $count } { $count ->
    [one] microtask
   *[other] microtasks
  }; none is left, so the loop takes a task

comes-from = `{ $text }` comes from { $step }.
comes-from-after = `{ $text }` comes from { $step }, after { $turn }.
comes-later = `{ $text }` comes later, from { $step }.
branch-ends = `{ $text }` comes from that step itself.
branch-queues = It queues the { $kind } { $name }, which leads to `{ $text }`.
branch-adds = It adds the { $kind } { $name }, which leads to `{ $text }`.
lags = `{ $text }` still waits for { $name }, which { $state }.
lags-further = `{ $text }` still waits for { $name }, which { $state }, and after it for { $count } { $count ->
    [one] more step
   *[other] more steps
  }.
lag-not-due = isn't due until { $time }
lag-same-queue = is behind it in the same queue
lag-other-queue = has to wait for its turn
lag-not-queued = has yet to run
wins-race = { $first } wins a race: it comes before { $second }.
loses-race = { $second } loses a race: it comes after { $first }.
reverse-passes = The other way round, the run passes.
reverse-fails = The other way round, the run fails.
busy-until = It has been running since { $since }, beside the other threads, and gets this far at { $time }.
reverse-is-usual = The usual order has them the other way round.

wait-takes = { $name } takes { $time }{ $usually }
input-comes-at = { $name } comes at { $time }{ $usually }
not-as-usual = , not { $time }
goes-ahead = at { $time }, { $job } goes ahead of { $passed }

moment-ran = at { $time }
moment-due = due at { $time }
took = took { $time }
took-until = took { $time }, { $moment }
arrived-after = { $second_name } arrived after { $first_name }
came-first = { $first_name } came before { $second_name }
