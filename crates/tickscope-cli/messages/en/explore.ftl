# The reports of `explore` and `merge`.

outcome = Outcome { $number }
outcome-passes = passes
outcome-fails = fails
outcome-is-default = the default order;{" "}
outcome-share = { $runs } of { $orders }
outcome-that-passes = outcome { $number }, which passes
outcome-first = outcome 1
more-failing = { $count } more failing { $count ->
    [one] outcome
   *[other] outcomes
  }; --all shows them
more-passing = { $count } more passing { $count ->
    [one] outcome
   *[other] outcomes
  }; --all shows them
more-outcomes = { $count } more { $count ->
    [one] outcome
   *[other] outcomes
  }; --all shows them
and-more = and { $number } more
prints-nothing = (prints nothing)
on-stderr = On stderr:
replay = Replay:
replay-with = { $replay } with --schedule { $schedule }
to-get-there = To get there
from-the-default = {" "}from the default order:
reseeded = `Math.random` gives other numbers
guaranteed = guaranteed
kept-its-place = kept its place so far
lucky = lucky
may-swap = may swap with `{ $rival }` (outcome { $number })
not-printed = not printed in outcome { $number }
needs-slow-machine = It needs a slow machine: { $what }.
sentence = { $clause }.

why = Why:
why-unknown = not known. No swap of just two events was found that makes it pass.
came-before = { $first } came before { $second }.
first-is-for = The first is for `{ $code }`
second-is-for = The second is for `{ $code }`
swap-passes = Run again with just those two the other way round, it passes.
swap-differs = Run again with just those two the other way round, the outcome is another.
through = through { $package }
usual-fix = Usual fix:
fix-stale = this looks like a stale response. Abort the older request, or drop its answer if it isn't the latest.
fix-read = this looks like a read before its write. Await the write, and only then read.
fix-listener = line { $line } adds a listener only after an `await`. Add it before.
stalls-between-tasks = the thread stalls for { $time } between two tasks
stalls-between-readings = the thread stalls for { $time } between two readings of the clock
lateness = lateness adds up to { $time } over { $count } { $count ->
    [one] task
   *[other] tasks
  }
ticks = the clock ticks between two readings
the-page = The page
page-at-the-end = {" "}at the end, here (+) and in { $other } (-):

timed-out = The default order ran out of time
so-no-search = , so nothing was searched.
timed-out-advice = If the program is merely slow, raise --timeout; `tickscope run` shows where it was.
assumed = Assumed:
none-fails = none fails
no-failure-found = no failure found
some-fail = { $count } { $count ->
    [one] fails
   *[other] fail
  }
totals = { $count } { $count ->
    [one] outcome
   *[other] outcomes
  } in { $orders }: { $failing }. { $extent }
endings = The page can end in { $ways } ways
endings-forbidden = , which --same-ending forbids.
endings-allowed = {" "}--same-ending makes that a failure.
undercovered = The coverage is lower than `{ $required }`
is-required = , which --require asks for.
the-search = The search
the-shard = Shard { $number }/{ $shards } of the search
is-complete = { $search } is complete.
incomplete = incomplete
is-incomplete = { $search } is { $incomplete }: { $cause }, so other outcomes may exist.
cause-interrupt = it was interrupted
cause-real = a real engine has events that it doesn't control
cause-settled = every order of events ran, but only until the page had settled
cause-chance = every order of events ran, but not with every clock reading or random number
cause-runs = it stopped at --max-runs
cause-budget = it stopped at --budget
cause-other = some runs ended early, left their plan, or had more choices than it follows
coverage = Coverage: { $covered }.
covers-triples = triples. Of the events that these runs met, each three that can race ran in each possible order
covers-pairs = pairs. Of the events that these runs met, each two that can race ran in both orders
covers-some = { $covered } of { $count } { $count ->
    [one] pair
   *[other] pairs
  } ran in both orders
covers-known = { $count } { $count ->
    [one] pair
   *[other] pairs
  } ran in both orders, but there may be more
covers-inputs = . Every two responses or inputs that can race are among them
covers-responses = . Every two responses that can race are among them
known-orders = { $done } of { $all } known orders; Ctrl-C shows what was found
