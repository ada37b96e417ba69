# The report of `confirm`.

confirmed = confirmed
not-confirmed = not confirmed
replayed = replayed
reproduced = The failure was reproduced
not-reproduced = The failure was not reproduced
run-passes = The run passes
run-fails = The run fails
in-the-browser = {" "}in the browser.
only-browser-failed = Only the browser failed.
left-its-order = the page no longer has all events of this order
took-this-order = { $browser } took this order
aspect-printed = printed
aspect-failure = failure
aspect-page = page
aspect-controls = controls
aspect-title = title
some-more = … { $number } more
agrees = { $browser } printed and ended as tickscope said
on-try = , on try { $tries }
partly-compared = In { $count } console { $count ->
    [one] call
   *[other] calls
  }, what is shown as … can't be read in a browser, and was not compared.
unforced = Latencies and the times of inputs can't force this order: part of it is up to the browser.
may-be-rare = It may be rare, not impossible; --tries raises the number of runs.
disagrees = in { $count } { $count ->
    [one] try
   *[other] tries
  }, { $browser } did not do what tickscope said
the-browser = the browser
remark = note:
has-costs = The browser doesn't take the times of the scenario's [cost] table, which may be why.
varies = The browser's runs differ from each other too, so the clock, chance or its speed plays a part.
    If they don't explain this, the fault is tickscope's: please report it.
our-fault = The browser is the judge. Unless the program shows a precise time or its layout, this is
    tickscope's fault, and ours to fix: please report it, with the program and the scenario.

node-passes = Node passes { $when }.
node-fails = Node fails { $when }.
node-agrees = Node prints the same and ends the same way { $when }.
node-disagrees = no order that was tried in Node ends as the simulator's does; above is its usual one.
