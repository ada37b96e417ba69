# What a step does. `$who` is its line.

fails = { $who } fails:
prints = { $who } prints
goes-on = { $who } goes on.
queues-work = { $who } queues some work.
cancels = { $who } cancels { $name }.
cancels-work = { $who } cancels some work.
changes-page = { $who } changes the page, `{ $change }`, but the screen waits for the next frame.
rejected-unhandled = A promise is rejected, and so far nothing handles it.
handler-too-late = No handler came in time for the rejection `{ $reason }`.
first-handler = { $who } gives a rejected promise its first handler.
notice = Note: { $text }.
exits = { $who } calls `process.exit({ $code })`, and goes no further.
settles-some-promise = { $who } settles a promise, so { $joining }.
queues-microtask = { $who } puts `{ $label }` at the back of the microtask queue.
queues-tick = { $who } puts `{ $label }` at the back of the nextTick queue.
requests-frame = { $who } asks for `{ $label }` to run in the next frame, before the paint.
requests-idle = { $who } asks for `{ $label }` to run when the loop has time to spare.
queues-task = { $who } queues `{ $label }` as a task, for a later turn of the loop.
starts-work = { $who } starts `{ $label }`, which will take { $time }.
user-will-act = The user will act in { $time }: `{ $label }`.
schedules = { $who } schedules `{ $label }`, which will be due in { $time }.
browser-does-it = The browser does this itself: none of the program's code runs.
uneventful = It runs to its end, and neither prints nor queues anything.

makes-fulfilled = { $who } makes the promise `{ $name }`, already fulfilled with `{ $value }`.
makes-rejected = { $who } makes the promise `{ $name }`, already rejected with `{ $value }`.
makes-with-executor = { $who } makes the promise `{ $name }`, and its executor runs at once.
calls-async-function = { $who } calls an async function, which makes the promise `{ $name }` and runs at once.
gets-pending = { $who } gets the promise `{ $name }`, which is pending.
awaits-settled = { $who } pauses at `await`. There is nothing to wait for, yet the rest of the function becomes a microtask.
awaits-pending = { $who } pauses at `await` until the promise settles. Its caller goes on.
chains-settled = { $who } calls `.{ $method }` on a promise that has already settled, so a microtask is queued at once.
chains-pending = { $who } calls `.{ $method }` on a pending promise, so nothing is queued until that settles.
combines = `Promise.{ $method }` starts to wait for { $count ->
    [one] the one thing
   *[other] the { $count } things
  } that it is given.
combines-settled = { $waits } { $count ->
    [one] One has already settled, so a microtask is queued for it.
   *[other] { $count } have already settled, so a microtask is queued for each.
  }
only-bookkeeping = It only notes one result: none of the program's code runs.
follows-settled = The promise to follow has already settled, but passing that on takes another microtask.
follows-pending = The promise to follow is still pending, so nothing is queued until it settles.

some-promise = a promise
the-promise = the promise `{ $name }`
at-place = {" "}at { $place }
function-throws = The async function throws{ $at }, which
function-ends = The async function ends{ $at }, which
callback-throws = The callback throws{ $at }, which
callback-returns = The callback returns, which
fulfils = { $who } fulfils { $name } with `{ $value }`.
rejects = { $who } rejects { $name } with `{ $value }`.
leaves-following = { $who } leaves { $name } pending, to follow the promise or thenable that it is given.
then-unhandled = { $settling } So far nothing handles that.
then-joining = { $settling } So { $joining }.
joins = { $name } joins the microtask queue
join = { $name } and { $count } { $count ->
    [one] other job
   *[other] other jobs
  } join the microtask queue
loses-decided-race = `{ $value }` loses: the race is already decided
later-rejection = `{ $value }` is dropped: `Promise.all` keeps only its first rejection
second-settle = `{ $call }({ $value })` is ignored: only a promise's first resolve or reject counts
stays-busy = It stays busy, and meanwhile the other threads go on.
