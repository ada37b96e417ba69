# What never ran, and how the run ended.

its-promise = its promise
promise-from = the promise from { $place }
pending-for-ever = it still waits for { $promise }, which is pending, and nothing is left to settle it
pending-at-end = it still waits for { $promise }, which is pending when the run ends
was-fulfilled = its promise was fulfilled{ $value }
was-rejected = its promise was rejected{ $value }
with-value = {" "}with `{ $value }`
skipped-by = { $clause }, so step { $step } skipped it
due-after-end = it was due at { $time }, and the run ended first
ready-at-end = it was ready, but the run ended first
was-cancelled = it was cancelled{ $at }, in step { $step }
never-ran = { $name } never ran: { $cause }.

ends-finished = The run ends here: nothing is left to run.
ends-interrupted = It never finishes, and is stopped here: { $message }.
ends-halted = The run is stopped. { $message }.
ends-exited = `process.exit` ends the run with code { $code }. Nothing that waits will run.
ends-crashed = The error ends the process with code { $code }. Nothing that waits will run.
ends-otherwise = The run ends here: { $stop }.
trace-ends = The trace ends here.
