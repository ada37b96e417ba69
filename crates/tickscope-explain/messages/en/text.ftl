# The headings, notes and folds of the text form.

time-column = time
step-column = step
see-all = --all shows everything
steps-inside = { $count } { $count ->
    [one] step
   *[other] steps
  } inside { $package }
listeners-inside = { $count } { $count ->
    [one] listener
   *[other] listeners
  } inside { $package }
stopped-during = stopped during step { $step }
on-agent = on { $agent }
in-package = in { $package }
queued-by-step = queued by step { $step }
cancels-row = cancels { $name }
more-lines = { $count } { $count ->
    [one] more line
   *[other] more lines
  }
more-changes = { $count } { $count ->
    [one] more change
   *[other] more changes
  }
more-causes = { $count } { $count ->
    [one] more cause
   *[other] more causes
  }
more-steps = { $count } { $count ->
    [one] more step
   *[other] more steps
  } like those above
fold-end = up to step { $step }, at { $time }

never-heading = Never ran:
never-row = { $name }: { $cause }.
never-rows = { $name }, and { $count } more like it: { $cause }.
more-places = { $count } { $count ->
    [one] more place
   *[other] more places
  }: { see-all }

printed-by = printed by
changed-by = changed by
queued-by = queued by
added-by = listener added by
called-for = called for
input = input
wait-began = its promise was still pending in step { $step }, where the wait began
more-matches = and { $count } { $count ->
    [one] more matching line
   *[other] more matching lines
  }: { see-all }
held-back = `{ $text }` is at { $place }, in code that is held back:
other-way-round = It is the other way round: `{ $text }` comes first.
no-common-cause = `{ $first }` and `{ $second }` have no cause in common.
same-step = `{ $first }` and `{ $second }` both come from step { $step }, { $name }, in the order of its code.
causes-part = The causes of `{ $first }` and `{ $second }` part in step { $step }, { $name }.
comes-in-step = `{ $text }` comes in step { $step }. { $why } { $lagging }
steps-drawn = { $drawn } of { $count } steps
still-running = still running since { $time }
output-column = prints
